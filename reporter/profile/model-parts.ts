// What the schemas of the profile and of its evidence share.
import * as v from 'valibot'

export function about<Schema extends v.GenericSchema>(description: string, schema: Schema): Schema {
  return v.pipe(schema, v.description(description)) as unknown as Schema
}

export const count = v.pipe(v.number(), v.integer(), v.minValue(0))
export const line = about('A line of the original source, from 1.', count)

export const gap = v.object({
  kind: about(
    '`worker-died`, `not-run` and `no-data` name a test file, `no-plugin` a project, `shard` its place (`1/3`), ' +
      'and `filtered` what narrowed the run.',
    v.picklist(['worker-died', 'not-run', 'no-data', 'no-plugin', 'shard', 'filtered', 'cut-short']),
  ),
  subject: v.string(),
})
