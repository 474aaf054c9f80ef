import type { Backbone, Manifest } from './manifest';

export const KNOWN_BACKBONES: Record<
  'nli' | 'miniLm' | 'bertBase' | 'multilingual' | 'multilingualNli' | 'flanT5',
  Backbone
> = {
  nli: {
    name: 'cross-encoder/nli-MiniLM2-L6-H768',
    sha256: {
      config: '8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3',
      tokenizer: '82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6',
      weights: 'ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35',
    },
  },
  miniLm: {
    name: 'sentence-transformers/all-MiniLM-L6-v2',
    sha256: {
      config: '953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41',
      tokenizer: 'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
      weights: '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
    },
  },
  bertBase: {
    name: 'google-bert/bert-base-uncased',
    sha256: {
      config: '7160e1553ad2ca51d8c1cb066be533db31826e12d173824c1bb0cb1a4f187d20',
      tokenizer: 'ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98',
      weights: '68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3',
    },
  },
  multilingual: {
    name: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    sha256: {
      config: '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e',
      tokenizer: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
      weights: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
    },
  },
  multilingualNli: {
    name: 'MoritzLaurer/mDeBERTa-v3-base-mnli-xnli',
    sha256: {
      config: '4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca',
      tokenizer: '3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810',
      weights: '65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e',
    },
  },
  flanT5: {
    name: 'google/flan-t5-large',
    sha256: {
      config: 'bfa5beeb5a4630a97f043f071b9b5d858c842604cff5db874680f33b56090c8c',
      tokenizer: 'fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a',
      weights: 'a9dd06ce490f139af36e9eb77dd3758b4fd07a08a73d5a1abe5ff2591e2d388e',
    },
  },
};

/**
 * By name, the commit on huggingface.co that holds the files above. A manifest names only the hashes, so every model
 * on one of these backbones still finds its files after the hub's main branch has moved on.
 */
export const BACKBONE_COMMITS: Map<string, string> = new Map([
  [KNOWN_BACKBONES.nli.name, 'b95119ce93d3e065de6214e38cd4a97b0f2f2c6d'],
  [KNOWN_BACKBONES.miniLm.name, '1110a243fdf4706b3f48f1d95db1a4f5529b4d41'],
  [KNOWN_BACKBONES.bertBase.name, '86b5e0934494bd15c9632b12f734a8a67f723594'],
  [KNOWN_BACKBONES.multilingual.name, 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42'],
  [KNOWN_BACKBONES.multilingualNli.name, '8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c'],
  [KNOWN_BACKBONES.flanT5.name, '0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a'],
]);

export const ENGLISH_SENTENCE_ENCODER: Manifest['sentenceEncoder'] = { ...KNOWN_BACKBONES.miniLm, maxPieces: 256 };
export const MULTILINGUAL_SENTENCE_ENCODER: Manifest['sentenceEncoder'] = {
  ...KNOWN_BACKBONES.multilingual,
  maxPieces: 128,
};
