export {
  addLightning,
  createInvoice,
  describeBalance,
  lightningBalance,
  publishLightning,
  removeLightning,
  unpublishLightning,
} from './account.ts';
export { checkPayment, listPayments } from './history.ts';
export { decodeInvoice } from './invoice.ts';
export { pay } from './pay.ts';
export { describePayment, invoicePayment, type Payment, zapPayment } from './payments.ts';
