/** Stands in a test's title for a part that was made from data. */
export const HIDDEN_TEXT = '…'
