/** The file that holds the input of a submission's finding, by its place among them. */
export const exampleFileOf = (at: number): string => `finding-${at + 1}.in`;

export const isExampleFile = (name: string): boolean => /^finding-\d+\.in$/.test(name);
