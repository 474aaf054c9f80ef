export * from './generated/samesay/v1/error';
export * from './generated/samesay/v1/tree';
export * from './generated/samesay/v1/pair';
export * from './generated/samesay/v1/parser';
export * from './generated/samesay/v1/encoder';
export * from './generated/samesay/v1/scorer';
export * from './generated/samesay/v1/gateway';
