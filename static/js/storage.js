// JSON in the browser's storage, which may be full, or denied, as it often is to a frame.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Map<string, unknown>} What could not be stored, for as long as the page is open. */
const unstored = new Map()

/** @type {(area: Area, key: string) => any} */
export function readStored(area, key) {
  try {
    return unstored.get(area + key) ?? JSON.parse(window[area].getItem(key) ?? "null")
  } catch {
    return null
  }
}

/** @type {(area: Area, key: string, value: unknown) => void} */
export function store(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value))
    unstored.delete(area + key)
  } catch {
    unstored.set(area + key, value)
  }
}

/** @type {(area: Area, prefix: string) => void} */
export function forget(area, prefix) {
  for (const key of unstored.keys()) if (key.startsWith(area + prefix)) unstored.delete(key)
  try {
    for (const key of Object.keys(window[area])) {
      if (key.startsWith(prefix)) window[area].removeItem(key)
    }
  } catch {
    // Then nothing was stored.
  }
}
