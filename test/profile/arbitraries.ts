// Made from the model's own schema, so that a new field is tested as soon as it is added.
import fc from 'fast-check'
import { type Profile, profileSchema } from '../../reporter/profile/model.ts'

function fromSchema(schema: any, text: fc.Arbitrary<string>, minLength = 0): fc.Arbitrary<any> {
  const actions = (schema.pipe ?? []).flatMap((step: any) => step.pipe ?? step).map((step: any) => step.type)
  switch (schema.type) {
    case 'object': {
      const entries = Object.entries(schema.entries).map(([key, entry]) => [key, fromSchema(entry, text, minLength)])
      return fc.record(Object.fromEntries(entries), { noNullPrototype: true })
    }
    case 'array':
      return fc.array(fromSchema(schema.item, text, minLength), { minLength, maxLength: minLength || 3 })
    case 'optional':
      return minLength
        ? fromSchema(schema.wrapped, text, 1)
        : fc.option(fromSchema(schema.wrapped, text), { nil: undefined, freq: 2 })
    case 'picklist':
      return fc.constantFrom(...schema.options)
    case 'literal':
      return fc.constant(schema.literal)
    case 'boolean':
      return minLength ? fc.constant(true) : fc.boolean()
    case 'string':
      return text
    case 'number':
      if (actions.includes('integer')) return fc.integer({ min: minLength, max: 3 })
      if (actions.includes('min_value')) return fc.double({ min: 0, max: 1e6, noNaN: true })
      return fc.constantFrom(-1e21, -0, 0, 1e-7, 0.1, 100)
    default:
      throw new Error(`No arbitrary for ${schema.type}`)
  }
}

/** Makes the links hold, gives calls a caller, and gives every part of a target the same static tables, as real recordings have. */
function consistent(profile: Profile): Profile {
  const targets = profile.targets.map((target) => ({
    ...target,
    source: { text: `// ${target.id}`, firstLine: 1 },
    fields: target.fields?.length ? [{ text: target.id, firstLine: 1 }] : undefined,
    nested: target.nested?.map((each) => ({ ...each, name: each.id })),
    fingerprint: target.id,
    calls: target.callers.some(({ calls }) => calls > 0) ? target.calls : 0,
    recursion: { ...target.recursion, depthCapped: target.recursion.depthCapped && target.recursion.depths.length > 0 },
    paths: {
      ...target.paths,
      taken: target.paths.taken.map((path) => ({ ...path, start: 'entry', end: 'return', steps: [], lines: [1] })),
      branches: target.paths.branches.map(({ outcomes }, line) => ({
        line,
        kind: 'switch',
        text: target.id,
        outcomes: outcomes.map((outcome, index) => ({ ...outcome, label: `case ${index}`, line: index })),
      })),
      loops: target.paths.loops.map((loop, line) => ({ ...loop, line, text: target.id })),
    },
    values: {
      variables: target.values.variables.map((variable, index) => ({
        ...variable,
        name: `p${index}`,
        role: 'parameter',
        declaredType: target.id,
        ...(variable.seen === 0 && { kinds: [], numbers: undefined, stringLengths: undefined }),
      })),
      relations: target.values.relations.filter(
        ({ left, right }) => Math.max(left, right) < target.values.variables.length,
      ),
    },
  })) as Profile['targets']
  const mentioned = targets.flatMap((each) => [each, ...each.callers, ...each.callees, ...each.recursion.through])
  const functions = mentioned.flatMap(({ id }) => (id === undefined ? [] : [{ ...anyFunction, id }]))
  // The shards of one run are never the same, which the tests of gaps cover by example.
  const gaps = profile.gaps.filter(({ kind }) => kind !== 'shard')
  return { ...profile, targets, functions: [...profile.functions, ...functions], gaps, complete: gaps.length === 0 }
}

/** One row in every list, and every optional field set. */
export const fullProfile: fc.Arbitrary<Profile> = fromSchema(profileSchema, fc.constant('a'), 1)
const [anyFunction] = fc.sample(fullProfile, { seed: 1, numRuns: 1 })[0].functions

/** Few names, so that rows meet. */
export const overlappingProfile = fromSchema(profileSchema, fc.constantFrom('a', 'b', 'B')).map(consistent)

const awkward = ['<', '>', '&', '&amp;', '&#10;', '"', "'", '\n', '\r\n', '\t', ' ', '\x1B[31m', '\0', ']]>', '\\', '{']
const rarer = ['_x001B_', '_x0041', '_', 'x', '\uD800', '\uFFFE', '\uFEFF', '\x85', '\u2028', 'é', '😀', '1', 'true']
export const awkwardText = fc.string({ unit: fc.constantFrom(...awkward, ...rarer), maxLength: 5 })
export const awkwardProfile = fromSchema(profileSchema, awkwardText).map(consistent)
