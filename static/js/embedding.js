// A figure in another site's frame, and the code that puts it there.

import { element } from "./site.js"

// Just below and above each width at which the layout changes, a figure is at its tallest.
const PHONE_WIDTHS = [320, 600]
const WIDER = [601, 820, 821, 1000, 1280]
const SPARE = 90 // for the line under the figure, and for a longer sentence

// Where the host allows handlers, the frame then follows the figure's height exactly.
const FOLLOW_HEIGHT =
  "window.addEventListener('message',e=>{if(e.source==this.contentWindow)" +
  "this.style.height=e.data.svmlabHeight+'px'});this.contentWindow.postMessage('svmlab','*')"

/** @type {(figure: HTMLElement, title: string, address: string) => string} */
export function embedCode(figure, title, address) {
  const [onPhone, usual] = [PHONE_WIDTHS, WIDER].map((widths) => tallest(figure, widths) + SPARE)
  const frame = element("iframe", {
    src: address,
    title,
    width: "100%",
    height: usual,
    allow: "fullscreen; clipboard-write",
  })
  frame.style.border = 0
  // The middle term flips from far below to far above as the window narrows past 640 px.
  frame.style.height = `clamp(${usual}px, (640px - 100vw) * 999, ${onPhone}px)`
  frame.setAttribute("onload", FOLLOW_HEIGHT)
  return frame.outerHTML
}

/** The host's width is unknown, so a copy of the figure is laid out at several.
 * @type {(figure: HTMLElement, widths: number[]) => number} */
function tallest(figure, widths) {
  const frame = element("iframe", { style: "position: fixed; border: 0; visibility: hidden" })
  document.body.append(frame)
  const sheets = [...document.styleSheets].filter(({ media }) => !media.length)
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules])
  const layout = rules.filter((rule) => !(rule instanceof CSSFontFaceRule))
  const copy = /** @type {HTMLElement} */ (figure.cloneNode(true))
  const page = frame.contentDocument
  page.write("<!DOCTYPE html>")
  page.close()
  page.documentElement.lang = document.documentElement.lang
  page.body.append(
    element("style", {}, layout.map(({ cssText }) => cssText).join("\n")),
    element("main", { className: "embedded" }, copy),
  )
  const heights = widths.map((width) => {
    frame.width = width
    return copy.offsetHeight
  })
  frame.remove()
  return Math.max(...heights)
}

export function reportHeight() {
  const report = () => {
    const svmlabHeight = Math.ceil(document.documentElement.getBoundingClientRect().height)
    if (!document.fullscreenElement) parent.postMessage({ svmlabHeight }, "*")
  }
  new ResizeObserver(report).observe(document.documentElement)
  addEventListener("message", ({ data }) => data === "svmlab" && report())
}
