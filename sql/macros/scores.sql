-- A score of the translations themselves. `translation` and `valid-script` are what a team's own script computes.
create or replace macro is_translation_score(metric) as
    regexp_matches(metric, '^(bleu|chrf|comet|translation$|valid-script$)');

-- BLEU, or a script's score of the translations, which nearly always is BLEU.
create or replace macro is_bleu(metric) as starts_with(metric, 'bleu') or metric = 'translation';
