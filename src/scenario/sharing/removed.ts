/** Something that was taken out of a file, for telling the user. It never holds the value itself. */
export interface Removed {
  readonly file: string;
  readonly line: number;
  readonly what: string;
}
