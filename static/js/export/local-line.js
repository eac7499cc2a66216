// What takes the place of the line to a server. Default states are answered from files, and all
// else by Python in this browser. Until that has started, each figure's latest request is kept.

import { say, site } from "../site.js"
import { downloadPython, Replaced } from "./downloads.js"
import { Python } from "./python.js"
import { showStage } from "./status.js"

/** @import { Figure } from "../types.js" */
/** @import { Message } from "./types.js" */

export class LocalLine {
  /** @type {Map<string, Message>} The latest request of each figure, until its last reply. */
  open = new Map()
  /** @type {Message} */
  visible = { visible: [] }
  /** @type {Python | null} Once it is ready. */
  python = null
  isWanted = false

  /** @param {Map<string, Partial<Figure>>} figures
   * @param {(text: string) => void} receive
   * @param {() => void} saveState */
  constructor(figures, receive, saveState) {
    this.figures = figures
    this.receive = receive
    this.saveState = saveState
    const [first] = figures.values()
    // Another site may hold several embeds, so each waits for a sign of interest.
    for (const kind of site.embedded ? ["pointerover", "focusin"] : []) {
      addEventListener(kind, () => this.want())
    }
    if (first?.start && !site.presenting)
      first.start() // a picture comes before the long download
    else this.want()
  }

  /** @param {Message} message */
  send(message) {
    if (message.visible) this.visible = message
    if (!message.figure) return this.python?.send(message)
    this.open.set(message.figure, message)
    const isDefault = this.figures.get(message.figure)?.family?.every((each) => each.isDefault)
    if (isDefault && !message.action) this.answerFromFile(message.figure, message)
    else this.askPython(message)
  }

  /** @type {(figure: string, request: Message) => Promise<void>} */
  async answerFromFile(figure, request) {
    const { folder, language } = site.exported
    const response = await fetch(`${folder}/frames/${language}/${figure}.json`).catch(() => null)
    const reply = response?.ok && (await response.json().catch(() => null))
    if (this.open.get(figure) !== request) return
    if (!reply) return this.askPython(request)
    this.open.delete(figure)
    this.python?.send({ stop: figure })
    this.receive(JSON.stringify({ ...reply, serial: request.serial }))
    if (!site.embedded) this.want()
  }

  /** @param {Message} request */
  askPython(request) {
    if (this.python) return this.python.send(request)
    this.want()
    const { figure, serial } = request
    const progress = { reason: say("python_awaited") }
    this.receive(JSON.stringify({ figure, serial, status: "busy", frame: null, progress }))
  }

  want() {
    if (!this.isWanted) this.start()
    this.isWanted = true
  }

  async start() {
    const onProgress = (/** @type {number} */ share) =>
      showStage("downloading", say("downloading", { percent: Math.floor(100 * share) }))
    const downloads = await downloadPython(onProgress).catch((error) =>
      this.fail(error instanceof Replaced ? "replaced" : "download_failed"),
    )
    if (!downloads) return
    showStage("starting", say("starting"))
    const awaited = [...(this.visible.visible ?? []), ...this.open.keys()]
    const python = new Python(downloads, awaited, {
      onReady: () => {
        this.python = python
        for (const message of [this.visible, ...this.open.values()]) python.send(message)
        showStage("ready")
      },
      onReply: (text) => this.pass(text),
      onFailure: () => this.fail("python_failed"),
    })
  }

  /** @param {string} text */
  pass(text) {
    const { figure, serial, status } = JSON.parse(text)
    if (status !== "busy" && this.open.get(figure)?.serial === serial) this.open.delete(figure)
    this.receive(text)
  }

  /** @param {string} cause */
  fail(cause) {
    this.python = null
    showStage("failed")
    site.exported.showFailure(cause, () => {
      if (cause !== "replaced") return this.start()
      this.saveState()
      location.reload()
    })
  }
}
