import { expect, test } from 'vitest'
import { nameAmong, nameForms } from '../../reporter/analysis/names.ts'
import { functionInfo } from '../support/profiles.ts'

const open = functionInfo('bank.ts#Account.open', {
  parameters: [{ name: 'owner', type: 'Person' }, { name: 'note' }],
  returnType: 'Account',
  package: 'bank',
  typeModules: ['./person.ts'],
})

test('the six forms', () => {
  expect(nameForms(open)).toEqual([
    'open',
    'Account.open',
    'Account.open(owner: Person, note)',
    'Account.open(owner: Person, note): Account',
    'Account.open(owner: Person, note): Account in bank.ts',
    'Account.open(owner: Person, note): Account in bank.ts of bank, with types from ./person.ts',
  ])
})

test.each([
  ['no namesake', { name: 'close', bareName: 'close' }, [0, 1, 2, 3]],
  ['another owner', { name: 'Door.open' }, [1, 1, 2, 3]],
  ['other parameters', { parameters: [] }, [1, 2, 2, 3]],
  ['another return type', { returnType: 'void' }, [1, 3, 3, 3]],
  ['another module', { file: 'other.ts' }, [1, 4, 4, 4]],
  ['other types', { typeModules: [] }, [1, 5, 5, 5]],
])('beside a function with %s, each place shows its first unique form', (_, difference, levels) => {
  const { inText, textPopover, inTable, tablePopover } = nameAmong([open, { ...open, id: 'other', ...difference }])(
    open,
  )
  expect([inText, textPopover, inTable, tablePopover]).toEqual(levels.map((level) => nameForms(open)[level]))
})

test('namesakes that agree in all six forms are told apart by their lines', () => {
  const twins = [3, 9].map((line) => functionInfo(`a.ts#visit~${line}`, { line }))
  expect(twins.map((each) => nameAmong(twins)(each).inTable)).toEqual([
    'visit() in a.ts, line 3',
    'visit() in a.ts, line 9',
  ])
})
