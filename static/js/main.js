// Starts the page: formulas, figures, the link, and the exercises.

import { startChallenges } from "./challenges.js"
import { Channel } from "./channel.js"
import { startClassroom } from "./classroom.js"
import { startDefinitions } from "./definitions.js"
import { showDueDates } from "./due.js"
import { reportHeight } from "./embedding.js"
import { startExercises } from "./exercises.js"
import { startExporting } from "./exporting.js"
import { Figure } from "./figure.js"
import { fitFullScreen } from "./full-screen.js"
import { Link } from "./link.js"
import { startNavigation } from "./navigation.js"
import { startOutline } from "./outline.js"
import { preparePrinting } from "./printing.js"
import { recheck, recheckIfNeeded } from "./recheck.js"
import { startRecord } from "./record.js"
import { keepScrollable, site } from "./site.js"
import { startText } from "./text.js"
import { listenForUndo } from "./undo.js"

startText()
document.querySelectorAll(".math.block, .scrolls").forEach((box) => keepScrollable.observe(box))

const notice = document.getElementById("notice")
notice.querySelector("button").onclick = () => (notice.hidden = true)

// In full screen only the figure is drawn, so the alerts move into it.
const alerts = document.querySelector(".alerts")
addEventListener("fullscreenchange", () => (document.fullscreenElement ?? document.body).append(alerts))

for (const menu of document.querySelectorAll(".menu")) {
  addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target) && !target.closest("a")))
  addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"))
}

const figures = new Map()
const link = new Link(figures)
const nodes = document.querySelectorAll("figure[data-state]")
if (nodes.length) {
  const channel = new Channel(figures, () => link.write())
  for (const node of nodes) figures.set(node.id, new Figure(node, { figures, link, channel }))
  listenForUndo(figures)
  fitFullScreen()
  watchScrolling(channel)
}
startChallenges(figures)
startExercises()
startExporting()
showDueDates()
preparePrinting(figures)
if (site.chapter === "record") startRecord()
if (site.embedded) reportHeight()
if (site.chapter === "recheck") recheck()
else if (!site.presenting) {
  startNavigation(link)
  recheckIfNeeded()
}
startDefinitions()
startOutline()
startClassroom(link)
if (site.exported) import("./export/offline.js").then(({ keepForOffline }) => keepForOffline())

function watchScrolling(channel) {
  const near = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && figures.get(entry.target.id).start()),
    { rootMargin: "400px" },
  )
  const visible = new Set()
  const onScreen = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) visible[isIntersecting ? "add" : "delete"](target.id)
    channel.send({ visible: [...visible] })
  })
  for (const node of nodes) {
    near.observe(node)
    onScreen.observe(node)
  }
}
