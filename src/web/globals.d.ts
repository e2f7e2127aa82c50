// What Emscripten and Papa Parse provide.
interface EngineModule {
  allocateUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _answer(request: number): number;
  _free(address: number): void;
}
type SplitCells = (text: string, delimiter: string) => string;

declare const Papa: typeof import("papaparse");
declare function createEngine(options: { wasmBinary: ArrayBuffer; splitCells: SplitCells }): Promise<EngineModule>;

declare const Module: { splitCells: SplitCells };
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare function allocateUTF8(text: string): number;
declare function UTF8ToString(address: number, size: number): string;
