// One Bokeh plot: embedding it, sizing it, and filling its named models from a frame.

import { DragLayer } from "./drag.js"
import { smoothField } from "./field.js"
import { Glider } from "./glide.js"
import { pensOn } from "./pen.js"
import { Scene } from "./scene.js"

const EM = 14 // the font size that plots.py draws for
const SIZES = [
  ...["left", "right", "top", "bottom"].map((side) => `min_border_${side}`),
  ...["axis_label_text_font_size", "major_label_text_font_size", "text_font_size", "size", "line_width", "x_offset", "y_offset"],
]

export class Plot {
  constructor(node, figure) {
    Object.assign(this, { node, figure, name: node.dataset.plot, em: EM })
    this.spec = figure.spec.plots[this.name]
    this.originals = new Map()
  }

  async embed() {
    // Bokeh measures a font once, so it must be here first.
    await document.fonts.load('1em "Source Sans"').catch(() => {})
    const views = await Bokeh.embed.embed_item(this.spec.item, this.node.querySelector(".canvas"))
    this.view = [...views][0]
    this.model = this.view.model
    this.view.canvas_view.events_el.tabIndex = -1 // the handles are the plot's one tab stop
    this.view.canvas_view.events_el.style.outline = "none" // a tap can still focus it
    this.view.repainted.connect(() => this.wipeEdges())
    this.wipeEdges()
    document.fonts.addEventListener("loadingdone", () => this.view.request_repaint())
    const named = [...this.model.references()].filter((model) => model.name)
    this.sources = named.filter((model) => model.type === "ColumnDataSource")
    this.models = new Map(named.map((model) => [model.name, model]))
    this.glider = new Glider(this.spec.space ? [] : this.model.renderers, (axis) => this.scale(axis))
    this.handles = new DragLayer(this)
    this.pens = pensOn(this)
    if (this.spec.space) this.scene = new Scene(this)
    this.fit()
    new ResizeObserver(() => this.fit()).observe(this.node)
    for (const side of ["inner_width", "inner_height"]) {
      this.model.properties[side].change.connect(() => this.handles.cover())
    }
    this.node.plot = this
  }

  /** Bokeh clears its canvas from half a pixel in, which leaves specks of an earlier layout. */
  wipeEdges() {
    const { ctx, canvas } = this.view.canvas_view.primary
    const thickness = Math.ceil(devicePixelRatio)
    ctx.clearRect(0, 0, canvas.width, thickness)
    ctx.clearRect(0, 0, thickness, canvas.height)
  }

  /** Fixed borders leave exactly the aspect that the style sheet reserved, at any text size. */
  fit() {
    const em = parseFloat(getComputedStyle(this.node).fontSize)
    if (em !== this.em) {
      const axes = ["x", "y"].map((axis) => this.models.get(`${this.name}.${axis}_axis`))
      for (const model of [this.model, ...axes, ...this.model.renderers.map(({ glyph }) => glyph)]) {
        for (const name of SIZES) if (name in model.properties) model[name] = this.rescale(model[name], em)
      }
      this.em = em
    }
    this.handles.cover()
  }

  /** A number of pixels, a font size, or either inside Bokeh's `{value}`. Columns stay as they are. */
  rescale(size, em) {
    if (typeof size === "number") return (size * em) / this.em
    if (typeof size === "string") return `${parseFloat(size) * (size.endsWith("em") ? em : em / this.em)}px`
    return size?.value ? { ...size, value: this.rescale(size.value, em) } : size
  }

  show(frame, current, glideTime) {
    this.setProperties(frame)
    const filled = new Map()
    for (const source of this.sources) {
      const columns = frame.data[source.name]
      if (columns) filled.set(source, source.tags.includes("field") ? smoothField(columns) : columns)
      else if (!frame.unfinished && source.get_length() && !(this.scene && source.name.startsWith("scene"))) {
        filled.set(source, Object.fromEntries(source.columns().map((column) => [column, []])))
      }
    }
    this.glider.fill(filled, glideTime)
    for (const pen of this.pens) pen.show()
    if (frame.scenes[this.name] || !frame.unfinished) this.scene?.show(frame.scenes[this.name])
    const groups = frame.handles.filter((group) => group.plot === this.name)
    if (frame.putOff.includes("handles")) return
    if (groups.length || !frame.unfinished) this.handles.show(groups, current)
  }

  /** A property that a frame no longer sets goes back to what the drawing gave it. */
  setProperties(frame) {
    for (const [name, model] of this.models) {
      const wanted = frame.properties[name]
      if (!wanted && (frame.unfinished || !this.originals.has(name))) continue
      const current = Object.fromEntries(Object.keys(wanted ?? {}).map((key) => [key, model[key]]))
      this.originals.set(name, { ...current, ...this.originals.get(name) })
      model.setv({ ...this.originals.get(name), ...wanted })
    }
  }

  copyForPaper() {
    this.node.querySelector(".still")?.remove()
    if (!this.view?.bbox.width) return
    const { canvas } = this.view.export()
    Object.assign(canvas, { className: "still", style: "display: none" })
    this.node.append(canvas)
  }

  /** Conversions between a value and its share of the way along axis 0 (x) or 1 (y). */
  scale(axis) {
    const letter = "xy"[axis]
    const { start, end } = this.model[`${letter}_range`]
    const log = this.model[`${letter}_scale`].type === "LogScale"
    const [to, from] = log ? [Math.log, Math.exp] : [Number, Number]
    const span = to(end) - to(start)
    const decimals = Math.min(Math.max(Math.ceil(-Math.log10(Math.abs(span) / 400)), 0), 20)
    const tidy = (value) => Number(log ? value.toPrecision(3) : value.toFixed(decimals))
    return {
      share: (value) => (to(value) - to(start)) / span,
      value: (share) => tidy(from(to(start) + share * span)),
    }
  }
}
