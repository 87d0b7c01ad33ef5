-- Digests by which a launch in `keyed_sources` is known again: in a copy, once grown, or under a reader that takes
-- its numbers differently. They outlive releases, so they use md5 and not DuckDB's own hash.
-- key: none
with first_lines as (
    select
        source, line as progress_line,
        md5(concat_ws(' ', step, logged_at, printf('%.6g', loss), printf('%.6g', tgt_tok_s))) as key
    from raw_progress
    semi join (select source, progress_line as line from launches semi join keyed_sources using (source))
        using (source, line)
),

keyed as (
    select
        launch,
        unnest([
            first_lines.key,
            md5(digest || ' ' || line),
            md5(path || ' ' || line || ' ' || started_at),
            -- The jobs of a sweep can start within one second.
            if(
                process_name is not null or epoch_us(started_at) % 1000000 != 0,
                md5(started_at || concat(' ', process_name, ' ', model_path)), null
            ),
            if(rows = 0, md5(started_at || ' ' || first_score_step || ' ' || printf('%.6g', first_score)), null)
        ]) as key
    from launches
    semi join keyed_sources using (source)
    inner join (select source, path, digest from sources) using (source)
    left join first_lines using (source, progress_line)
)

select launch, key from keyed where key is not null
