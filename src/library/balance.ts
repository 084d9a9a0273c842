export { balance, type BalanceOptions } from '../commands/balance.ts';
