import { type Catalog, CatalogItem } from '../../audit/domain/catalog.js';
import { readTable } from './table.js';

export interface CatalogOptions {
  /** The header that holds a field, by field. */
  columns?: Readonly<Record<string, string>> | undefined;
  currency?: string | undefined;
}

export async function readCatalog(
  path: string,
  options: CatalogOptions = {},
): Promise<{ catalog: Catalog; warnings: string[] }> {
  const { headers, rows, warnings } = await readTable(path);
  const items = rows.map(({ cells }) => {
    const filled = headers.flatMap((header, index): [string, string][] =>
      cells[index] ? [[header, cells[index]]] : [],
    );
    const { id, name, kind, city, price, rating, brand, aliases, share, ...attributes } =
      Object.fromEntries(filled);
    const number = (cell: string | undefined): number | null => (cell === undefined ? null : Number(cell));
    return CatalogItem.parse({
      id: id ?? name,
      name,
      kind: kind ?? null,
      city: city ?? null,
      price: number(price),
      rating: number(rating),
      brand: brand ?? null,
      aliases: aliases?.split('|') ?? [],
      share: number(share),
      attributes,
    });
  });
  const ratingScale = items.some(({ rating }) => (rating ?? 0) > 5) ? 10 : 5;
  return { catalog: { items, currency: options.currency ?? null, ratingScale }, warnings };
}
