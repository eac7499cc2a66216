// Fills in the coarse grid of scores that shading.py sends, since Bokeh would draw it as blocks.

/** @import { Columns, Grid } from "./types.js" */

const SIDE = 256

/** @type {(columns: Columns) => Columns} */
export function smoothField(columns) {
  const [grids, blanks] = /** @type {[Grid[], number[]]} */ ([columns.image, columns.blank])
  return { ...columns, image: grids.map((grid, row) => filledIn(grid, blanks?.[row] ?? 0)) }
}

/** @type {(grid: Grid, blank: number) => Grid} */
function filledIn(grid, blank) {
  const [rows, columns] = grid.shape
  const image = new Float32Array(SIDE * SIDE)
  const line = new Float32Array(columns)
  for (let y = 0; y < SIDE; y++) {
    const up = ((y + 0.5) / SIDE) * (rows - 1)
    const below = Math.floor(up) * columns
    for (let x = 0; x < columns; x++) {
      line[x] = grid[below + x] + (up % 1) * (grid[below + columns + x] - grid[below + x])
    }
    for (let x = 0; x < SIDE; x++) {
      const across = ((x + 0.5) / SIDE) * (columns - 1)
      const left = Math.floor(across)
      const score = line[left] + (across - left) * (line[left + 1] - line[left])
      image[y * SIDE + x] = Math.abs(score) > blank ? score - (Math.sign(score) * blank) / 2 : 0
    }
  }
  const { ndarray } = Bokeh.require("core/util/ndarray")
  return ndarray(image.buffer, { dtype: "float32", shape: [SIDE, SIDE] })
}
