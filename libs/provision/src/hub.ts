import { download } from './download';
import { addressSetting } from './settings';

/** Downloads a file of the model OWNER/NAME from huggingface.co, or from HF_ENDPOINT. */
export function downloadFromHub(model: string, file: string, to: string, sha256?: string): Promise<void> {
  const endpoint = addressSetting('HF_ENDPOINT') ?? 'https://huggingface.co';
  const token = process.env.HF_TOKEN;
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return download({ url: `${endpoint}/${model}/resolve/main/${file}`, to, sha256, label: `${model} ${file}`, headers });
}
