declare module '*?raw' {
  const text: string;
  export default text;
}

declare module '*?script' {
  const code: string;
  export default code;
}
