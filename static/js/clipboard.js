// Copying, also on plain HTTP, where a page has no `navigator.clipboard`.

/** Resolves to whether it was copied. If not, the text is left selected in a dialog.
 * @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("copy-by-hand"))
    const area = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"))
    area.value = text
    dialog.showModal()
    area.select()
    const copied = document.execCommand("copy")
    if (copied) dialog.close()
    return copied
  }
}
