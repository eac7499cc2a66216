// The page's one line to Python, and what happens when it breaks.

import { fromBase64, notify, site } from "./site.js"
import { shareSocket } from "./socket.js"
import { Watchdog } from "./watchdog.js"

const CONNECT_SECONDS = 45

export class Channel {
  constructor(figures, saveState) {
    Object.assign(this, { figures, saveState })
    const receive = (text) => {
      const reply = JSON.parse(text, unpack)
      if (reply.figure) figures.get(reply.figure)?.receive(reply)
      else if (reply.refused) notify(reply.refused)
    }
    this.line = site.exported
      ? import("./export/local-line.js").then(({ LocalLine }) => new LocalLine(figures, receive, saveState))
      : this.connect(receive)
    // A page that Back restores from memory has lost its connection.
    addEventListener("pageshow", (event) => event.persisted && location.reload())
  }

  async connect(receive) {
    const connected = new Promise((resolve) => {
      if (window.svmlabModel) resolve(window.svmlabModel)
      addEventListener("svmlab:connected", () => resolve(window.svmlabModel))
    })
    const isWaiting = () => !this.lost && [...this.figures.values()].some((figure) => figure.isWaiting)
    const watchdog = new Watchdog(isWaiting, () => this.send({ ping: true }))
    const neverConnected = setTimeout(() => this.recover(), CONNECT_SECONDS * 1000)
    addEventListener("beforeunload", () => (this.leftAt = Date.now()))
    const send = shareSocket((text) => {
      watchdog.heard()
      receive(text)
    })
    const model = await connected
    clearTimeout(neverConnected)
    model.document.on_event("connection_lost", () => this.recover())
    return { send: (message) => this.lost || send(JSON.stringify(message)) }
  }

  async send(message) {
    const line = await this.line
    line.send(message)
  }

  /** The state is in the address, so a reload brings everything back. */
  async recover() {
    if (this.lost) return
    this.lost = true
    if (Date.now() - this.leftAt < 2000) await pause(2) // some browsers disconnect as they leave
    document.getElementById("offline").hidden = false
    // Jitter keeps a whole class from knocking at the same moment.
    do await pause(1 + 2 * Math.random())
    while (!(await serverIsBack()))
    this.saveState()
    location.reload()
  }
}

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000))

const serverIsBack = () =>
  fetch("health", { cache: "no-store", signal: AbortSignal.timeout(5000) }).then(
    (response) => response.ok,
    () => false,
  )

function unpack(_, value) {
  if (!value?.shape || typeof value.bytes !== "string") return value
  const { buffer } = fromBase64(value.bytes)
  if (value.shape.length === 1) return new (buffer.byteLength < 8 * value.shape[0] ? Float32Array : Float64Array)(buffer)
  const dtype = buffer.byteLength === value.shape.reduce((a, b) => a * b) ? "int8" : "float32"
  return Bokeh.require("core/util/ndarray").ndarray(buffer, { dtype, shape: value.shape })
}
