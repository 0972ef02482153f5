/** `vitest-cer/profile`: read, merge and render profiles and traces without running the tests. */

export { type LoadOptions, loadProfiles } from './load.ts'
export { CerError } from '../common/error.ts'
export { mergeProfiles } from './profile/merge.ts'
export type * from './profile/model.ts'
export { parseProfile } from './profile/parse.ts'
export { readProfile } from './profile/read.ts'
export { profileToJson, profileToXml } from './profile/serialize.ts'
export { publish, type PublishOptions } from './publish.ts'
export {
  type PageOptions,
  renderPages,
  renderText,
  type TargetFacts,
  type TargetSection,
  type TextOptions,
} from './render.ts'
export type { Execution, Omission, Trace, TracedRun } from './trace/model.ts'
export { narrowTrace } from './trace/narrow.ts'
export { readTrace } from './trace/read.ts'
export { traceToChrome } from './trace/to-chrome.ts'
export { traceToProfile } from './trace/to-profile.ts'
export { traceToXml } from './trace/to-xml.ts'
