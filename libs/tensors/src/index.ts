export { openSafetensors, writeSafetensors, type SafetensorsFile } from './safetensors';
export * from './tensor';
