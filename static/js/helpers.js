// Small things that several pages' scripts need.

/** An element that the template is known to have.
 * @type {(selector: string, within?: ParentNode) => any} */
export const find = (selector, within = document) => within.querySelector(selector)

/** @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("")

export const calm = matchMedia("(prefers-reduced-motion: reduce)")

/** Characters of TeX, which fit across a phone. */
export const SHORT_FORMULA = 40
