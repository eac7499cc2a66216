// What the typed modules may rely on in figure.js, link.js and progress.js.

export type State = Record<string, unknown>

/** Whatever identifies one step to undo. Changes that share it are taken back together. */
export interface Step {
  /** The page made this change itself: it is not the reader's work, and not undone. */
  byPage?: boolean
}

export interface Verdict {
  solved: string[]
  misses: Record<string, string>
}

export interface Figure {
  id: string
  node: HTMLElement
  state: State
  /** The state without the changes that the server may yet refuse, or follow with others. */
  accepted: State
  fields: Map<string, { kind: string; tally?: number }>
  spec: { fileFields: string[]; retired: string[] }
  /** This figure and those it reads. */
  family: Figure[]
  page: { figures: Map<string, Figure>; link: Link }
  controls: { pause(): void }
  past: import("./undo.js").Past
  /** Whether the address carries its state. */
  changed: boolean
  /** Whether the reader made this state, rather than a link. */
  own: boolean
  /** The challenges that a link solved, and that have stayed solved since. */
  borrowed: string[]
  editedAt: number
  /** Whether its state is from an earlier visit. */
  isRemembered: boolean
  /** That of the latest reply, which is for the present state only while `isSettled`. */
  verdict: Verdict
  isSettled: boolean
  isWaiting: boolean
  isDefault: boolean
  restore(snapshot: Snapshot): void
  start(): void
}

/** A figure's state, as a link would write it. The fragment is "" for the default. */
export interface Snapshot {
  fragment: string
  own: boolean
  borrowed?: string[]
}

export interface Link {
  figures: Map<string, Figure>
  changed(): Figure[]
  fragment(figures: Pick<Figure, "id" | "fields" | "accepted">[]): string
  /** The fragment of each figure that a link names. */
  read(fragment: string): Map<Figure, string>
  write(): void
  writeSoon(): void
}

export interface Entry {
  at: string
  state: string
}

export interface Try {
  answer: string
  right: boolean
  at: string
}

export interface Reply {
  serial: number
  status: "busy" | "ready" | "error"
  frame: Verdict | null
  missingFile?: string
  queuedFile?: string
  tryAgain?: boolean
}

export type Columns = Record<string, ArrayLike<unknown>>

export type Grid = ArrayLike<number> & { shape: number[] }

export interface Source {
  data: Columns
}

interface BokehModules {
  "core/util/ndarray": {
    ndarray(buffer: ArrayBuffer, layout: { dtype: string; shape: number[] }): Grid
  }
  "client/connection": {
    ClientConnection: { prototype: { socket: WebSocket; _on_message(event: MessageEvent): void } }
  }
}

declare global {
  /** Only where a page has figures. */
  const Bokeh: { require<Name extends keyof BokehModules>(name: Name): BokehModules[Name] }
}
