// What Emscripten provides.
interface EngineModule {
  allocateUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _answer(request: number): number;
  _free(address: number): void;
}

declare function createEngine(options: { wasmBinary: ArrayBuffer }): Promise<EngineModule>;

declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare function allocateUTF8(text: string): number;
declare function UTF8ToString(address: number, size: number): string;
