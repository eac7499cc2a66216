// The marking page. The zip is held only while the page is open, and nothing here is stored.

import { find, randomHex } from "../helpers.js"
import { showReadout } from "../readouts.js"
import { say } from "../site.js"
import { sendUpload } from "../transfers.js"
import { Asker } from "./asking.js"

/** @import { Frame, Reply } from "./asking.js" */

const MEGABYTE = 2 ** 20
const asker = new Asker("marker")
const [chooser, menu, save] = ["submissions", "assignment", "save"].map((name) =>
  find(`main [name=${name}]`),
)
/** @type {{ id: string, name: string, bytes: ArrayBuffer } | undefined} */
let upload

chooser.onchange = async () => {
  await take([...chooser.files])
  chooser.value = "" // so that the same file can be chosen again
}
addEventListener("dragover", (event) => event.preventDefault())
addEventListener("drop", (event) => {
  event.preventDefault()
  take([...(event.dataTransfer?.files ?? [])])
})
menu.onchange = () => upload && mark()
save.onclick = async () => {
  const { refused } = await ask("save")
  refuse(refused ?? "")
}

/** @param {string} text */
function refuse(text) {
  find("#refusal").textContent = text
}

/** @param {File[]} files */
async function take([file, ...others]) {
  if (!file) return
  const largest = Number(chooser.dataset.largest)
  const size = Math.ceil((10 * file.size) / MEGABYTE) / 10
  if (file.size > largest) return refuse(say("over_limit", { size, most: largest / MEGABYTE }))
  const bytes = others.length ? null : await file.arrayBuffer().catch(() => null) // a folder fails
  if (bytes === null) return refuse(say("one_file"))
  upload = { id: randomHex(16), name: file.name, bytes }
  find("#file-name").textContent = file.name
  mark()
}

/** @type {(action?: string) => Promise<Reply>} */
const ask = (action) =>
  asker.ask({ upload: upload?.id, assignment: menu.value }, action, (reply) => {
    const { frame, missingFile, queuedFile, progress } = reply
    if (upload && (missingFile || queuedFile)) {
      sendUpload(asker.channel, upload.id, upload, !missingFile)
    }
    if (frame && !action) show(frame, true)
    if (progress?.reason && !action) find("#outcome").textContent = progress.reason
  })

async function mark() {
  refuse("")
  show(null, true)
  const { frame, refused } = await ask()
  show(frame?.error ? null : frame, false)
  refuse(refused ?? frame?.error ?? "")
}

/** @type {(frame: Frame | null, isBusy: boolean) => void} */
function show(frame, isBusy) {
  const readouts = frame?.readouts ?? {}
  const bar = find("#marking progress")
  bar.hidden = !isBusy
  if (readouts.checked) bar.value = readouts.checked.value
  else bar.removeAttribute("value")
  find("#marking").dataset.state = isBusy ? "busy" : "ready"
  find("#marking [role=status]").ariaBusy = String(isBusy)
  find("#outcome").textContent = frame?.summary ?? ""
  save.hidden = !readouts.gradebook
  for (const section of document.querySelectorAll(".marked")) {
    const table = readouts[section.id]
    section.toggleAttribute("hidden", !table)
    if (table) showReadout(find(".scrolls", section), table)
  }
}
