declare function glspv(): import('./index.js', { with: { 'resolution-mode': 'import' } }).Compiler;
export = glspv;
