import type { Scope } from '@strongroom/vcon-store';
import { Building2, KeyRound, type LucideIcon, MessagesSquare, Scale, ScrollText } from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import { Audit } from '../audit/audit.tsx';
import { Conversations } from '../conversations/conversations.tsx';
import { Legal } from '../legal/legal.tsx';
import { OwnKeys } from '../operator/keys.tsx';
import { Tenants } from '../operator/tenants.tsx';

interface View {
  name: string;
  title: string;
  icon: LucideIcon;
  /** A key with any one of these may open the view. */
  scopes: Scope[];
  Page: FunctionComponent<{ id: string | undefined }>;
}

export const VIEWS: View[] = [
  {
    name: 'conversations',
    title: 'Conversations',
    icon: MessagesSquare,
    scopes: ['read', 'write', 'delete'],
    Page: Conversations,
  },
  { name: 'legal', title: 'Legal', icon: Scale, scopes: ['legal'], Page: Legal },
  { name: 'tenants', title: 'Tenants', icon: Building2, scopes: ['admin'], Page: Tenants },
  { name: 'audit', title: 'Audit', icon: ScrollText, scopes: ['audit', 'admin'], Page: Audit },
  { name: 'keys', title: 'Keys', icon: KeyRound, scopes: ['tenant_admin'], Page: OwnKeys },
];
