/** People paste our commands into a shell, and the words may come from a stranger's link. */
export function shellWord(text: string): string {
  return /^(?:--|\.\/)?\w[\w@%+=:,./-]*$/.test(text)
    ? text
    : `'${text.replaceAll(/\p{Cc}/gu, "").replaceAll("'", "'\\''")}'`;
}
