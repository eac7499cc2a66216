// The QR code and the room's code: on the cover, and over any slide on request.

import { renderSVG } from "../../uqr/uqr.js"
import { find } from "../helpers.js"
import { spelt } from "../room/codes.js"
import { button, word, write } from "../room/page.js"
import { teacher } from "../room/teacher.js"
import { chooseAddress, chosenAddress, offeredAddresses } from "./addresses.js"

const panel = find(".invitation")
const part = (/** @type {string} */ selector) => find(selector, panel)

/** `slideAddress` gives the query and fragment that open what is on show.
 * Returns a function to call when the slide changes.
 * @param {() => string} slideAddress */
export function startInvitation(slideAddress) {
  /** @type {string[] | undefined} */
  let offered

  function show() {
    if (offered) showCodes(chosenAddress() ?? offered[0], slideAddress())
  }

  /** @param {string} typed */
  function choose(typed) {
    const fault = chooseAddress(typed)
    write(part("form [role=alert]"), fault ? word(fault) : "")
    if (!fault) part("details").removeAttribute("open")
    show()
  }

  offeredAddresses().then((addresses) => {
    offered = addresses
    part(".offered").append(...addresses.map((each) => button("offered", each, () => choose(each))))
    teacher.watch(show)
  })
  part("form").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault()
    choose(/** @type {HTMLInputElement} */ (part("input")).value)
  }
  wireRoomButtons()
  wireDialog(show)
  return show
}

/** @type {(site: string | undefined, slide: string) => void} */
function showCodes(site, slide) {
  const { key } = teacher
  part("[name=open-room]").hidden = Boolean(key)
  part("[name=end-room]").hidden = part(".code").hidden = !key
  write(part(".code b"), key ? spelt(key) : "")
  part(".no-address").hidden = Boolean(site)
  part(".qr").hidden = !site
  write(part(".scan"), site ? word(key ? "scan_to_join" : "scan_to_open") : "")
  write(part(".address"), site ? `${site}${key ? "join" : ""}` : "")
  if (!site) return part("details").setAttribute("open", "")

  const page = location.pathname.split("/").at(-1)
  const address = key ? `${site}join?room=${key}` : `${site}${page}${slide}`
  if (part(".qr").dataset.address === address) return
  part(".qr").dataset.address = address
  part(".qr").ariaLabel = word("qr_code", { address })
  part(".qr").innerHTML = renderSVG(address, { ecc: "M", border: 4 })
}

function wireRoomButtons() {
  const open = part("[name=open-room]")
  open.onclick = async () => {
    open.toggleAttribute("disabled", true)
    write(part(".room-error"), await teacher.open())
    open.toggleAttribute("disabled", false)
  }
  part("[name=end-room]").onclick = () => confirm(word("confirm_end")) && teacher.end()
}

/** @param {() => void} show */
function wireDialog(show) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#invite"))
  find(".deck [name=invite]").onclick = () => {
    show()
    dialog.append(panel)
    dialog.showModal()
  }
  dialog.onclose = () => find(".cover").append(panel)
}
