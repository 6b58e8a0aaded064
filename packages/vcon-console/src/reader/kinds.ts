import { FileLock, FileText, MessageSquareText, Phone, PhoneForwarded, PhoneMissed } from 'lucide-preact';

/** A conversation of several kinds is labelled with the first that is listed here. */
const KINDS = [
  { type: 'encrypted', name: 'Encrypted', icon: FileLock },
  { type: 'recording', name: 'Recording', icon: Phone },
  { type: 'recording-set', name: 'Call', icon: Phone },
  { type: 'text', name: 'Messages', icon: MessageSquareText },
  { type: 'transfer', name: 'Transfer', icon: PhoneForwarded },
  { type: 'incomplete', name: 'Incomplete call', icon: PhoneMissed },
];

export const kindOf = (types: string[]) =>
  KINDS.find(({ type }) => types.includes(type)) ?? { name: 'Conversation', icon: FileText };
