/** What app/export/site.py writes into index.html, and what index.js adds. */
export interface Exported {
  folder: string
  /** The size of each file that Python needs, by its address. */
  downloads: Record<string, number>
  languages: Record<string, { tag: string; words: Record<string, string> }>
  pages: Record<string, { embeds: string[] | null; withTasks: string[] }>
  hidden: string[]
  language: string
  words: Record<string, string>
  showFailure(key: string, retry: () => void): void
}

/** What Python needs, unpacked, by each file's name. */
export type Downloads = Record<string, Blob>

/** A message to Python. docs/architecture.md lists the kinds. */
export interface Message {
  figure?: string
  serial?: number
  action?: string | null
  stop?: string
  visible?: string[]
}

/** A pickled call. With 0 seconds it has no time limit. */
export interface Task {
  key: string
  task: Uint8Array
  seconds: number
}
