// Loaded first in a forked worker that was started with a larger stack. The stack keeps its size, and the flags go:
// while one differs from its default, Node compiles all of its own modules afresh, and a thread would refuse it.

process.getBuiltinModule('node:v8').setFlagsFromString(`--stack-size=${process.arch === 'x64' ? 984 : 864}`)
const ownFlag = process.execArgv.findIndex((flag) => flag.endsWith('larger-stack.cjs'))
if (ownFlag > 0) process.execArgv.splice(ownFlag - 1, 2)
