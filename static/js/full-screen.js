// In full screen, finds the layout, the type and the size of plots that show a figure whole.

import { inGesture } from "./gesture.js"

/** The classes of fitting.css. A plainer layout wins unless another is clearly better. */
const LAYOUTS = [
  "",
  "plots-abreast",
  "plots-in-threes",
  "words-aside",
  "words-beside",
  "words-beside plots-stacked",
  "tables-abreast",
  "wide-side",
  "in-one-row",
  "wide-side plots-abreast",
  "wide-side words-beside",
]
const FOR_FOUR = ["plots-in-twos", "plots-in-twos words-aside"]
const CLEARLY = 1.1
/** Sizes of type, in hundredths of the screen's height. */
const TYPES = [2.3, 2.1, 1.95, 1.8]
/** In em. The words inside a smaller plot get crowded, so larger type is then no gain. */
const ROOMY = 16
const SMALLEST_TYPE = 13
const [LOWEST, TALLEST] = [12, 80]
const hasRoom = matchMedia("(min-width: 821px)")

export function fitFullScreen() {
  /** @type {HTMLElement | null} */
  let figure = null
  addEventListener("fullscreenchange", () => {
    if (figure) leave(figure)
    figure = document.querySelector("figure:fullscreen:has(.stage)")
    if (figure) enter(figure)
  })
  addEventListener("resize", () => figure?.matches(":fullscreen") && fit(figure))
  // Later frames only ever make room, and never while the reader holds something.
  for (const kind of ["svmlab:frame", "svmlab:rest"]) {
    addEventListener(kind, () => figure && !inGesture() && !fits(figure) && fit(figure))
  }
}

/** @param {HTMLElement} figure */
function enter(figure) {
  if (hasRoom.matches) unfoldDrawers(figure, false)
  fit(figure)
}

/** @param {HTMLElement} figure */
function leave(figure) {
  figure.className = ""
  figure.removeAttribute("style")
  unfoldDrawers(figure, true)
}

/** @type {(figure: HTMLElement, open: boolean) => void} */
function unfoldDrawers(figure, open) {
  for (const drawer of figure.querySelectorAll(".drawer")) drawer.toggleAttribute("open", open)
}

/** What the reader unfolds below the plots is left to scrolling.
 * @param {HTMLElement} figure */
function fits(figure) {
  const under = /** @type {HTMLElement} */ (figure.querySelector(".under"))
  const height = under.querySelector("[open]") ? 0 : under.offsetHeight
  return under.offsetTop + height < figure.clientHeight
}

/** @param {HTMLElement} figure */
function fit(figure) {
  if (!hasRoom.matches) return leave(figure)
  const unit = Math.min(figure.clientHeight, 0.6 * figure.clientWidth) / 100
  const types = TYPES.map((type) => Math.max(type * unit, SMALLEST_TYPE))
  const { scrollTop } = figure
  let best = { layout: "", type: SMALLEST_TYPE, tallest: TALLEST / 2, merit: 0 }
  const hasFour = figure.querySelectorAll(".panel:not([hidden], .wide)").length === 4
  for (const layout of hasFour ? [...FOR_FOUR, ...LAYOUTS] : LAYOUTS) {
    const bar = best.merit * CLEARLY
    for (const type of types) {
      const tallest = tallestThatFits(figure, layout, type)
      const size = tallest && plotSize(figure)
      const merit = size * Math.min(type, size / ROOMY) * (isCramped(figure) ? 0.6 : 1)
      if (merit > Math.max(bar, best.merit)) best = { layout, type, tallest, merit }
      if (tallest === TALLEST) break // the width is what limits the plots
    }
  }
  arrange(figure, best.layout, best.type, best.tallest)
  figure.scrollTop = scrollTop
}

/** 0 if none does. Otherwise the figure is left at that size.
 * @type {(figure: HTMLElement, layout: string, type: number) => number} */
function tallestThatFits(figure, layout, type) {
  const fitsAt = (/** @type {number} */ tallest) => {
    arrange(figure, layout, type, tallest)
    return fits(figure)
  }
  let [low, high] = [LOWEST, TALLEST]
  if (fitsAt(high)) return high
  if (!fitsAt(low)) return 0
  while (high - low > 3) {
    const middle = (low + high) / 2
    if (fitsAt(middle)) low = middle
    else high = middle
  }
  arrange(figure, layout, type, low)
  return low
}

/** @type {(figure: HTMLElement, layout: string, type: number, tallest: number) => void} */
function arrange(figure, layout, type, tallest) {
  figure.className = layout
  figure.style.setProperty("--type", `${type}px`)
  figure.style.setProperty("--tallest", `${tallest}vh`)
}

/** The side of a square as large as a typical plot inside its axes. The smallest counts extra.
 * @param {HTMLElement} figure */
function plotSize(figure) {
  const style = getComputedStyle(figure)
  const [em, across, up] = ["font-size", "--axes-width", "--axes-height"].map((name) =>
    Number.parseFloat(style.getPropertyValue(name)),
  )
  const plots = [...figure.querySelectorAll(".panel:not([hidden]) .plot")]
  const areas = plots.map(({ clientWidth, clientHeight }) => {
    return Math.max(clientWidth - across * em, 1) * Math.max(clientHeight - up * em, 1)
  })
  const counted = areas.length ? [...areas, Math.min(...areas)] : []
  return counted.reduce((product, area) => product * area ** (0.5 / counted.length), 1)
}

/** @param {HTMLElement} figure */
const isCramped = (figure) =>
  [...figure.querySelectorAll(".display output, .caption")].some(
    ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1,
  )
