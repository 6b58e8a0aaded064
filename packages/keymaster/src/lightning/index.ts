export {
  addLightning,
  checkPayment,
  createInvoice,
  lightningBalance,
  listPayments,
  publishLightning,
  removeLightning,
  unpublishLightning,
} from './account.ts';
export { decodeInvoice } from './invoice.ts';
export { pay } from './pay.ts';
export { describePayment, invoicePayment, type Payment, zapPayment } from './payments.ts';
