import type { Budget } from './model.ts'

/** The one budget that holds exactly when all of these do. */
export function strictestBudget(budgets: Budget[]): Budget | undefined {
  if (budgets.length === 0) return undefined
  const lowest = (name: Exclude<keyof Budget, 'mustBeReached'>): number | undefined =>
    budgets.flatMap((budget) => budget[name] ?? []).sort((a, b) => a - b)[0]
  return {
    maxDepth: lowest('maxDepth'),
    maxOutgoingPerCall: lowest('maxOutgoingPerCall'),
    maxGrowthPercent: lowest('maxGrowthPercent'),
    mustBeReached: budgets.some((budget) => budget.mustBeReached) || undefined,
  }
}
