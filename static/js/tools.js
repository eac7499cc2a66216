// The buttons that every figure has.

import { copyText } from "./clipboard.js"
import { embedCode } from "./embedding.js"
import { uploadsIn } from "./lasting.js"
import { download, element, notify, say } from "./site.js"
import { travel } from "./undo.js"

export function wireTools(figure) {
  const tools = {
    reset: () => figure.reset(),
    restart: () => figure.family.forEach((each) => each.reset()),
    stop: () => figure.page.channel.send({ stop: figure.id }),
    undo: () => travel(figure, "undo"),
    redo: () => travel(figure, "redo"),
    copy_link: () => copy(address(figure), figure),
    copy_embed: () => copy(embedCode(figure.node, figure.node.querySelector(".title").innerText, address(figure, true)), figure),
    save_image: () => saveImage(figure),
    full_screen: () => (document.fullscreenElement ? document.exitFullscreen() : figure.node.requestFullscreen()),
  }
  for (const button of figure.node.querySelectorAll("[data-tool]")) button.onclick = tools[button.dataset.tool]
  figure.node.querySelector("[data-tool=full_screen]").hidden = !document.fullscreenEnabled
}

function address(figure, embedded = false) {
  const url = new URL(location)
  url.searchParams.delete("embed")
  if (embedded) url.searchParams.set("embed", figure.id)
  url.hash = figure.page.link.fragment(figure.family)
  return url.href
}

async function copy(text, figure) {
  const copied = await copyText(text)
  const hasFile = figure.family.some((each) => uploadsIn(each).length)
  if (hasFile) notify(say("link_without_file"))
  if (!copied) return
  const words = figure.node.querySelector(".copied")
  words.textContent = say("copied")
  setTimeout(() => (words.textContent = ""), 3000)
}

/** The plots, their captions and the legend, laid out as on the page. */
async function saveImage({ node, view, id }) {
  const [scale, margin] = [devicePixelRatio, 10]
  const origin = node.querySelector(".plots").getBoundingClientRect()
  const height = node.querySelector(".legend").getBoundingClientRect().bottom - origin.top
  const canvas = element("canvas", { width: (origin.width + 2 * margin) * scale, height: (height + 2 * margin) * scale })
  const pen = canvas.getContext("2d")
  pen.fillStyle = "white"
  pen.fillRect(0, 0, canvas.width, canvas.height)
  pen.scale(scale, scale)
  pen.translate(margin - origin.left, margin - origin.top)
  const stamp = (image, over) => {
    const { left, top, width, height } = over.getBoundingClientRect()
    if (width) pen.drawImage(image, left, top, width, height)
  }
  for (const plot of view.plots) if (plot.node.offsetWidth) stamp(plot.view.export().canvas, plot.node)
  for (const swatch of node.querySelectorAll(".legend li > svg")) {
    const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(swatch.outerHTML)}` })
    await image.decode()
    stamp(image, swatch)
  }
  document.documentElement.classList.add("light")
  for (const label of node.querySelectorAll(".legend li, .caption")) writeText(pen, label)
  document.documentElement.classList.remove("light")
  canvas.toBlob((blob) => download(`${id}.png`, blob))
}

/** Each run of text where the browser put it, which also places the pieces of a formula. */
function writeText(pen, label) {
  const runs = document.createTreeWalker(label, NodeFilter.SHOW_TEXT)
  const range = document.createRange()
  while (runs.nextNode()) {
    const run = runs.currentNode
    range.selectNode(run)
    const { left, top, width } = range.getBoundingClientRect()
    if (!width || run.parentElement.closest("math")) continue
    const { fontStyle, fontWeight, fontSize, fontFamily, color } = getComputedStyle(run.parentElement)
    Object.assign(pen, { font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`, fillStyle: color })
    pen.fillText(run.data, left, top + pen.measureText(run.data).fontBoundingBoxAscent, width)
  }
}
