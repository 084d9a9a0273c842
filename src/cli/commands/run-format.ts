/** The format other than text that a file's name suggests, if any. */
export const formatSuggestedBy = (path = ''): string | undefined =>
  /\.(html|json|csv)$/i.exec(path)?.[1]?.toLowerCase();
