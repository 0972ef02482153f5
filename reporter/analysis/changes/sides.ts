// Every fact of a comparison comes as a pair, so the sections need these too.
export { onBothSides, type Sides } from '../../profile/pairing.ts'
