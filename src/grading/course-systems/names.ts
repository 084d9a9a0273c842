// The options need these names, and the course systems need the options, so the names have a file of their own.

export const COURSE_SYSTEM_NAMES = ['moodle', 'canvas', 'plain'] as const;
export type CourseSystemName = (typeof COURSE_SYSTEM_NAMES)[number];
