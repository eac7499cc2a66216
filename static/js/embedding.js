// A figure in another site's frame, and the code that puts it there.

import { element } from "./site.js"

// Just below and above each width at which the layout changes, a figure is at its tallest.
const HOST_WIDTHS = [601, 820, 821, 1000, 1280]
const SPARE = 90 // for the line under the figure, and for a longer sentence

// Where the host allows handlers, the frame then follows the figure's height exactly.
const FOLLOW_HEIGHT =
  "window.addEventListener('message',e=>{if(e.source==this.contentWindow)" +
  "this.height=e.data.svmlabHeight||this.height});this.contentWindow.postMessage('svmlab','*')"

/** @type {(figure: HTMLElement, title: string, address: string) => string} */
export function embedCode(figure, title, address) {
  const frame = element("iframe", {
    src: address,
    title,
    width: "100%",
    height: tallest(figure) + SPARE,
    allow: "fullscreen; clipboard-write",
  })
  frame.style.border = 0
  frame.setAttribute("onload", FOLLOW_HEIGHT)
  return frame.outerHTML
}

/** The host's width is unknown, so a copy of the figure is laid out at several.
 * @param {HTMLElement} figure */
function tallest(figure) {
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
  const heights = HOST_WIDTHS.map((width) => {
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
