// The front page: its street, and the way back to where the reader left off.

import { lastRead } from "../outline.js"
import { startStreet } from "./street.js"

startStreet(/** @type {HTMLElement} */ (document.getElementById("street")))
addEventListener("pageshow", offerToContinue)
offerToContinue()

function offerToContinue() {
  const { chapter, anchor } = lastRead() ?? {}
  const card = document.querySelector(`[data-chapter="${CSS.escape(String(chapter))}"] a`)
  const link = /** @type {HTMLAnchorElement} */ (document.getElementById("continue"))
  link.hidden = !card
  if (!(card instanceof HTMLAnchorElement)) return
  link.href = card.href
  link.hash = anchor ?? ""
  link.querySelector("small")?.replaceChildren(card.textContent ?? "")
}
