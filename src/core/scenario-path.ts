/** Whether a file is a turn game's scenario, going by its name. */
export const isScenarioPath = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);
