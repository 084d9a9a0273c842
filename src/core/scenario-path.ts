/** Whether a file is a turn game's scenario, going by its name. */
export const isScenarioPath = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

/** Whether a game is given as the path of its module, and not by name. */
export const isModulePath = (game: string): boolean => /[\\/]|\.[cm]?[jt]s$/.test(game);
