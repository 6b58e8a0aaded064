import type { ComponentChildren } from 'preact';

interface TableProps<Row> {
  label: string;
  rows: Row[];
  keyOf(row: Row): string | number;
  /** How to fill a cell, by its column's heading. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

/** On a narrow screen each row becomes a block, whose cells carry their own headings. */
export function Table<Row>({ label, rows, keyOf, columns }: TableProps<Row>) {
  const cells = Object.entries(columns);
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {cells.map(([heading]) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {cells.map(([heading, cell]) => (
              <td key={heading} data-heading={heading}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
