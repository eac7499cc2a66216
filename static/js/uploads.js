// A reader's file stays in this browser's IndexedDB. The state holds only its id.

import { randomHex } from "./helpers.js"
import { notify, say } from "./site.js"

const KEPT = 10
const MEGABYTE = 2 ** 20
const inMemory = new Map()

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result)
    request.onerror = () => reject(request.error)
  })

async function shelf() {
  const opening = indexedDB.open("svmlab", 1)
  opening.onupgradeneeded = () => opening.result.createObjectStore("uploads")
  return (await finished(opening)).transaction("uploads", "readwrite").objectStore("uploads")
}

/** Ids begin with the time, so that the oldest files sort first and are the ones dropped. */
async function keep(name, blob) {
  const id = Date.now().toString(16).padStart(12, "0") + randomHex(10)
  const upload = { name, bytes: await blob.arrayBuffer() }
  inMemory.set(id, upload)
  try {
    await finished((await shelf()).put(upload, id))
  } catch {
    notify(say("file_not_kept"))
  }
  return id
}

/** Once a file has been accepted, so that refused ones push nothing out. */
export async function tidyUploads(inUse) {
  const store = await shelf().catch(() => null)
  const ids = store ? await finished(store.getAllKeys()) : []
  ids.slice(0, -KEPT).filter((id) => !inUse.includes(id)).forEach(dropUpload)
}

export async function dropUpload(id) {
  inMemory.delete(id)
  const store = await shelf().catch(() => null)
  store?.delete(id)
}

/** The file's name and bytes, or nothing if this browser does not have it. */
export async function readUpload(id) {
  return inMemory.get(id) ?? (await shelf().then((store) => finished(store.get(id))).catch(() => null))
}

export function wireUpload({ node, name: fieldName, field, figure, set }) {
  const [chooser, pasteArea] = node.querySelectorAll("input, textarea")
  async function take(name, blob) {
    if (blob.size > field.largest) {
      const size = Math.ceil((10 * blob.size) / MEGABYTE) / 10
      return figure.complain(say("file_too_large", { size, most: field.largest / MEGABYTE }), fieldName)
    }
    figure.node.dataset.state = "busy"
    set(await keep(name, blob))
  }
  const takeFile = (file) => file && take(file.name, file)
  const takeText = () => {
    if (pasteArea.value.trim()) take(say("pasted"), new Blob([pasteArea.value]))
    pasteArea.value = ""
  }

  chooser.onchange = async () => {
    await takeFile(chooser.files[0])
    chooser.value = "" // so that the same file, once mended, can be chosen again
  }
  pasteArea.oninput = (event) => event.inputType === "insertFromPaste" && takeText()
  pasteArea.onchange = takeText
  // The first upload takes a file that is dropped anywhere else on the figure.
  const target = figure.node.querySelector(".upload") === node ? figure.node : node
  target.addEventListener("dragover", (event) => event.preventDefault())
  target.addEventListener("drop", (event) => {
    if (!event.defaultPrevented && takeFile(event.dataTransfer.files[0])) event.preventDefault()
  })
  return { show() {} }
}
