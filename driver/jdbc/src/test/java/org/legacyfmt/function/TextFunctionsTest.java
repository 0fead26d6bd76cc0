package org.legacyfmt.function;

import org.junit.jupiter.api.Test;

class TextFunctionsTest extends ExpressionTest {
    @Test
    void positionsCountCodePoints() {
        assertResults("""
                char_length('a😀日'), octet_length('a😀日'), strpos('a😀日', '日') => 3|8|3
                substring('a😀日' FROM 2 FOR 1), left('😀😀', 1), right('a😀日', -1), reverse('a😀') => 😀|😀|😀日|😀a
                lpad('a', 3, '😀'), trim('😀' FROM '😀a😀'), 'a😀b' LIKE 'a_b', ascii('😀') => 😀😀a|a|true|128512
                'Ａ' < '😀', levenshtein('😀', '😁') => true|1
                substring('abc' FROM 0 FOR 2), substring('abc', -5) => a|abc
                substring('abc', 1, -1) => error 22023
                """);
    }

    @Test
    void letterCaseIgnoresTheLocale() {
        assertResults("""
                upper('title'), lower('TITLE'), upper('istanbul é'), 'TITLE' ILIKE 'ti%' => TITLE|title|ISTANBUL É|true
                initcap('hello wORLD'), strip_accents('crème') => Hello World|creme
                """);
    }

    @Test
    void onlyTheConcatenationOperatorIsStrict() {
        assertResults("""
                'a' || NULL, concat('a', NULL, 1), concat_ws('-', 'a', NULL, 'b'), 'n' || 1 + 2 => null|a1|a-b|n3
                greatest(1, NULL, 2), least(NULL, NULL), nvl2(NULL, 'a', 'b') => 2|null|b
                """);
    }

    @Test
    void likeEscapesWithABackslashUnlessAnotherIsNamed() {
        assertResults("""
                'a\\b' LIKE 'a\\b', 'a%' LIKE 'a!%' ESCAPE '!', 'ab' LIKE 'a!%' ESCAPE '!' => false|true|false
                'a' LIKE 'a!' ESCAPE '!' => error 22023
                'abc' SIMILAR TO '(a|b)%', 'abc' SIMILAR TO 'a.c' => true|false
                """);
    }

    @Test
    void regularExpressionsTakeLinearTime() {
        assertResults("""
                regexp_like(repeat('a', 5000), '(a+)+b'), regexp_replace('a1b22', '(\\d+)', '<\\1>', 'g') => false|a<1>b<22>
                substring('order 66' FROM '\\d+'), regexp_extract_all('a1b22', '\\d+') => 66|["1","22"]
                regexp_like('aa', '(a)\\2') => error 22023
                regexp_like('a', '((a{1000}){1000}){1000}') => error 54000
                """);
    }

    @Test
    void letterCaseIsIgnoredOverAnyRange() {
        assertResults("""
        'é' ~* '[\\x{0080}-\\x{FFFF}]', '1' ~* '[\\x{0080}-\\x{FFFF}]', 'В' ~ '(?i)\\x{1C80}' => true|false|true
        regexp_like('😀ᲀ', '^([^a]|[\\x{1C00}-\\x{1D00}]|\\P{Lu})+$', 'i'), 'K' ~* '[^k]' => true|false
        regexp_replace('ÉCOLE', '[\\x{e0}-\\x{10FFFF}]', '_', 'gi') => _COLE
        """);
    }

    @Test
    void backtrackingHasABudget() {
        assertResults("""
        repeat('a', 200) ~ 'a*a*a*a*a*a*a*a*a*a*[bc]', 'x' ~ (repeat('(|)', 60) || '[bc]') => false|false
        'x' ~ (repeat('(\\b)?', 60) || '[bc]'), '' ~ (repeat('(|)', 60) || '[bc]') => false|false
        'abab' ~ '^(ab)\\1$', 'ab' ~ 'a(?!b)', 'a b' ~ '\\mb\\M' => true|false|true
        repeat('a', 200) ~ '(a*)a*a*a*a*a*a*a*a*\\1[bc]' => error 54000
        '' ~ (repeat('(|)', 60) || '(?=b)') => error 54000
        """);
    }

    @Test
    void aValueOfAbsurdSizeIsRefusedBeforeItIsMade() {
        assertResults("""
                repeat('ab', 9223372036854775807) => error 54000
                lpad('a', 2000000000) => error 54000
                cardinality(range(1, 2000000000)) => error 54000
                """);
    }

    @Test
    void jsonKeepsTheDigitsOfItsNumbers() {
        assertResults("""
                '{"a": {"b": [1.10, 12345678901234567890123]}}' -> 'a' -> 'b' ->> 1 => 12345678901234567890123
                json_value('{"a": [1.10]}', '$.a[0]'), json_extract_path_text('{"a": ["x"]}', 'a', '0') => 1.10|x
                json_object('a', 1.50, 'b', ARRAY['"']), json_typeof('[]') => {"a":1.50,"b":["\\""]}|array
                '{"a"' ->> 'a' => error 22018
                """);
    }

    @Test
    void arraysCountFromOne() {
        assertResults("""
                (ARRAY[5, 6])[1], (ARRAY[5, 6])[3], (ARRAY[5, 6])[0], array_position(ARRAY[5, 6], 6) => 5|null|null|2
                array_sort(ARRAY[2, NULL, 1]), array_sum(ARRAY[2, NULL, 1]), typeof(ARRAY[1]) => [1,2,null]|3|INTEGER ARRAY
                """);
    }
}
