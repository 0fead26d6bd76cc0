CREATE TEMPORARY TABLE words AS
SELECT row_number() OVER (ORDER BY word) - 1 AS n, word
FROM (VALUES (NULL), (''), (' '), ('West'), ('west'), ('WEST'), ('West '), ('North West'), ('north-west'), ('East'),
    ('east'), ('a'), ('A'), ('á'), ('ä'), ('Ä'), ('å'), ('b'), ('B'), ('z'), ('Z'), ('ab'), ('aB'), ('a_b'), ('a%b'),
    ('résumé'), ('Resume'), ('RÉSUMÉ'), ('straße'), ('STRASSE'), ('ñu'), ('nu'), ('Nz'), ('chata'), ('cz'), ('hora'),
    ('10'), ('9'), ('Ω'), ('ω'), ('Жук'), ('жук'), ('日本'), ('😀'), ('İz'), ('iz'), ('IZ')) AS v(word);

CREATE TABLE t (id int NOT NULL, k int, plain text, ci text COLLATE "en_US_CI", cs text COLLATE "en_US",
    spanish text COLLATE "es", swedish varchar(20) COLLATE "sv_SE_CI", padded char(12) COLLATE "en_US_CI",
    amount numeric(9, 2));

INSERT INTO t
SELECT id, nullif(id % 7, 6), a.word, b.word, c.word, a.word, c.word, b.word, id % 101 * 0.25
FROM generate_series(0, 399) AS s(id)
JOIN words a ON a.n = id % 47 JOIN words b ON b.n = id * 5 / 3 % 47 JOIN words c ON c.n = id * 11 / 7 % 47;

CREATE TABLE u AS SELECT * FROM t WHERE id % 9 = 0;

-- Three blocks.
CREATE TABLE v AS
SELECT n * 400 + id AS id, k, plain, ci, cs, spanish, swedish, padded, amount
FROM t, generate_series(0, 699) AS s(n) ORDER BY 1;

DELETE FROM t WHERE id % 5 = 1 OR id BETWEEN 100 AND 130 OR id > 390;
UPDATE t SET ci = 'wEsT', amount = -amount WHERE id % 31 = 0;
DELETE FROM u WHERE ci = 'east';
DELETE FROM v WHERE id % 11 = 3 OR id BETWEEN 131000 AND 140000 OR id < 10;
DELETE FROM v WHERE ci = 'résumé' AND id > 200000;
UPDATE v SET cs = 'West' WHERE id % 1001 = 0;
