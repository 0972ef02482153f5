/** A class that extends this puts its private fields on the object that it is given. */
export class Returner {
  constructor(object: object) {
    return object
  }
}
