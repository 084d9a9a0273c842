import manifest from '../../package.json' with { type: 'json' };

export const PACKAGE_NAME: string = manifest.name;
export const VERSION: string = manifest.version;

/** The version of every JSON report's layout. New fields do not raise it. */
export const FORMAT_VERSION = 1;
