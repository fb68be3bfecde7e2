/** The bundler copies the file, and exports its relative URL. */
declare module '*.wasm' {
    const url: string;
    export default url;
}
