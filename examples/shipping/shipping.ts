export interface Parcel {
  kilograms: number
  express?: boolean
  abroad?: boolean
}

/** Its tests cover every line and branch, and still never send a heavy parcel abroad. */
export function shippingCost({ kilograms, express, abroad }: Parcel, baseRate: number): number {
  let cost = baseRate
  if (kilograms > 10) cost += Math.ceil(kilograms - 10)
  if (express) cost *= 2
  if (abroad) cost += 12
  return cost
}

export function orderCost(parcels: Parcel[]): number {
  return parcels.reduce((total, parcel) => total + shippingCost(parcel, 5), 0)
}
