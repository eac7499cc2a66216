// The room's words and styles, and its strip at the top of a page.

import { find } from "../helpers.js"
import { element } from "../site.js"

/** @type {{ styles: string, lineFigures: string[], words: Record<string, string> }} */
export const settings = JSON.parse(document.getElementById("room-settings")?.textContent ?? "")

/** @type {(key: string, values?: Record<string, unknown>) => string} */
export const word = (key, values = {}) =>
  settings.words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]))

/** @type {(name: string, label: string, onclick: () => void) => HTMLButtonElement} */
export const button = (name, label, onclick) =>
  element("button", { type: "button", name, onclick }, label)

/** Leaves an unchanged sentence alone, or a screen reader would say it again.
 * @type {(node: HTMLElement, text: string) => void} */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text
}

/** @type {(node: HTMLElement, votes: number[] | null, index: number) => void} */
export function showCount(node, votes, index) {
  const share = votes ? votes[index] / (sum(votes) || 1) : 0
  node.style.setProperty("--share", String(share))
  write(find(".count", node), votes ? `${votes[index]} · ${Math.round(100 * share)}%` : "")
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0)

/** @param {HTMLElement} part */
export async function addToStrip(part) {
  if (!document.getElementById("room")) {
    const strip = element("aside", { id: "room", ariaLabel: word("room"), hidden: true })
    find("main").before(strip)
    await new Promise((onload) => {
      document.head.append(element("link", { rel: "stylesheet", href: settings.styles, onload }))
    })
    strip.hidden = false
  }
  find("#room").append(part)
}
