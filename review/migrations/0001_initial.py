import django.db.models.deletion
import django.db.models.functions.datetime
import django.utils.timezone
import review.models.accounts
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Concept',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('identifier', models.CharField(help_text='Never changes; names the entry in URLs and exports.', max_length=80)),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('approved', 'Approved'), ('unaccepted', 'Not accepted')], default='draft', max_length=10)),
                ('by_model', models.BooleanField(default=False, help_text='Accepted by the model, and by no person since.')),
                ('subject_field', models.TextField(blank=True)),
                ('note', models.TextField(blank=True)),
                ('origin', models.CharField(choices=[('review', 'Accepted in review'), ('import', 'Imported'), ('hand', 'Entered by hand')], max_length=6)),
                ('version', models.PositiveIntegerField(default=1, help_text='Rises with each change, so a stale edit is noticed.')),
                ('author', models.CharField(blank=True, max_length=150)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('changed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('fingerprint', models.CharField(blank=True, help_text='Of the entry as it was imported.', max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField(verbose_name='file')),
                ('source', models.CharField(blank=True, help_text="The file as sent, in the project's folder.", max_length=64)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('read', 'Read'), ('skipped', 'Skipped'), ('foreign', 'Another language')], default='waiting', max_length=8)),
                ('reason', models.JSONField(blank=True, help_text='Why it was not read, as a Message.', null=True)),
                ('any_language', models.BooleanField(default=False, help_text='Read it whatever language it seems to be in.')),
                ('digest', models.CharField(blank=True, help_text='Of the text; names the document in a corpus.', max_length=64)),
                ('batch', models.CharField(blank=True, help_text="Its tagged batch, in the project's folder.", max_length=64)),
                ('words', models.PositiveIntegerField(default=0)),
                ('title', models.CharField(blank=True, max_length=500, verbose_name='title')),
                ('author', models.CharField(blank=True, max_length=500, verbose_name='author')),
                ('year', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='year')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Project',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('language', models.CharField(max_length=16, verbose_name='language')),
                ('detects_language', models.BooleanField(default=False, help_text='The first documents will settle the language.')),
                ('patterns', models.TextField(blank=True, help_text="Empty for the language's own.")),
                ('min_count', models.PositiveIntegerField(blank=True, null=True)),
                ('classifier', models.CharField(blank=True, help_text='Empty for the default ranker.', max_length=32)),
                ('threshold', models.FloatField(blank=True, help_text="Empty for the ranker's own.", null=True)),
                ('overlap_share', models.FloatField(default=0.1)),
                ('created_at', models.DateTimeField(auto_now_add=True, verbose_name='date')),
            ],
            options={
                'verbose_name': 'project',
                'verbose_name_plural': 'projects',
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='Ranking',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.CharField(help_text="In the run's folder: the scores, and the labels behind them.", max_length=64)),
                ('ranker', models.JSONField(help_text='What ranked, as a Message.')),
                ('classifier', models.CharField(blank=True, help_text='The promoted classifier, if it was one.', max_length=32)),
                ('embedded', models.BooleanField(default=False, help_text="The run's embeddings were ready.")),
                ('threshold', models.FloatField()),
                ('terms', models.PositiveIntegerField(verbose_name='Terms')),
                ('non_terms', models.PositiveIntegerField(verbose_name='Non-terms')),
                ('last_decision', models.PositiveBigIntegerField(default=0, help_text='The newest decision that it knew of.')),
                ('auc', models.FloatField(blank=True, null=True)),
                ('accuracy', models.FloatField(blank=True, null=True, verbose_name='Accuracy')),
                ('precision', models.FloatField(blank=True, null=True)),
                ('recall', models.FloatField(blank=True, null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='date')),
            ],
            options={
                'verbose_name': 'ranking',
                'verbose_name_plural': 'rankings',
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Termbase',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name='Worker',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300)),
                ('queue', models.CharField(max_length=10)),
                ('threads', models.PositiveSmallIntegerField()),
                ('heartbeat', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='What it is for')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('used_at', models.DateTimeField(blank=True, null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ConceptDefinition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=35)),
                ('text', models.TextField()),
                ('source', models.TextField(blank=True)),
                ('folded', models.TextField(help_text='For search.')),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='definitions', to='review.concept')),
            ],
        ),
        migrations.AddField(
            model_name='concept',
            name='cited',
            field=models.ManyToManyField(blank=True, related_name='citing_concepts', to='review.document'),
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=20)),
                ('arguments', models.JSONField(blank=True, default=dict)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('delegated', 'Shared among workers'), ('done', 'Done'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], db_index=True, default='waiting', max_length=10)),
                ('stage', models.CharField(blank=True, max_length=200)),
                ('stage_values', models.JSONField(blank=True, default=dict)),
                ('progress', models.FloatField(default=0)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('error', models.JSONField(blank=True, null=True)),
                ('is_dismissed', models.BooleanField(default=False)),
                ('worker', models.CharField(blank=True, max_length=300)),
                ('token', models.UUIDField(blank=True, null=True)),
                ('created', models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ('started', models.DateTimeField(blank=True, null=True)),
                ('heartbeat', models.DateTimeField(blank=True, null=True)),
                ('ended', models.DateTimeField(blank=True, null=True)),
                ('parent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='children', to='review.job')),
                ('project', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='review.project')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=review.models.accounts.new_token, max_length=64, unique=True)),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Viewer'), (2, 'Reviewer'), (3, 'Curator'), (4, 'Owner')], default=2)),
                ('expires', models.DateTimeField(default=review.models.accounts.expiry)),
                ('sender', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='review.project')),
            ],
        ),
        migrations.CreateModel(
            name='Hand',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('forms', models.JSONField(default=list)),
                ('dealt_at', models.DateTimeField()),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='review.project')),
            ],
        ),
        migrations.AddField(
            model_name='document',
            name='project',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='review.project'),
        ),
        migrations.CreateModel(
            name='CostMatrix',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('false_positive', models.FloatField()),
                ('false_negative', models.FloatField()),
                ('true_positive', models.FloatField()),
                ('true_negative', models.FloatField()),
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='review.project')),
            ],
        ),
        migrations.CreateModel(
            name='Promotion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('previous_classifier', models.CharField(blank=True, max_length=32)),
                ('previous_threshold', models.FloatField(null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='promotions', to='review.project')),
            ],
        ),
        migrations.AddField(
            model_name='project',
            name='ranking',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='review.ranking', verbose_name='ranking'),
        ),
        migrations.CreateModel(
            name='ReferenceCorpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('language', models.CharField(max_length=16)),
                ('shared', models.BooleanField(default=False)),
                ('key', models.UUIDField(default=uuid.uuid4, editable=False)),
                ('file_names', models.JSONField(default=list, help_text='Of the uploads that are still to be read.')),
                ('stored_in', models.CharField(blank=True, help_text='Within its folder. Empty until it is ready.', max_length=40)),
                ('is_list', models.BooleanField(default=False)),
                ('words', models.BigIntegerField(default=0)),
                ('subcorpora', models.JSONField(default=list, help_text='Pairs of a name and a number of words.')),
                ('skipped', models.JSONField(default=list, help_text="Pairs of a file's name and the reason.")),
                ('job', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='review.job')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'reference corpora',
                'ordering': ['name', 'pk'],
            },
        ),
        migrations.AddField(
            model_name='project',
            name='reference',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='projects', to='review.referencecorpus'),
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(choices=[('edit', 'Edited'), ('import', 'Completed by an import'), ('merge', 'Merged with another entry'), ('split', 'Split'), ('restore', 'Restored to an earlier version'), ('review', 'Changed by a review decision'), ('undone', 'Edited, and undone later'), ('undo', 'Undone')], max_length=7)),
                ('before', models.JSONField()),
                ('other', models.CharField(blank=True, help_text='The identifier merged in, or split off.', max_length=80)),
                ('batch', models.UUIDField(db_index=True, help_text='The step at the desk that made it, if any.', null=True)),
                ('author', models.CharField(blank=True, max_length=150)),
                ('time', models.DateTimeField(default=django.utils.timezone.now)),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='review.concept')),
            ],
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.CharField(help_text="In the project's folder, until the run is pruned.", max_length=64)),
                ('documents', models.PositiveIntegerField()),
                ('words', models.PositiveBigIntegerField()),
                ('candidates', models.PositiveIntegerField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='review.project', verbose_name='project')),
            ],
        ),
        migrations.AddField(
            model_name='ranking',
            name='run',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rankings', to='review.run'),
        ),
        migrations.CreateModel(
            name='Comparison',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rows', models.JSONField()),
                ('is_term', models.JSONField()),
                ('results', models.JSONField(default=list, help_text='A row for each contender.')),
                ('statements', models.JSONField(default=dict, help_text='The tree and the rules, by classifier.')),
                ('suspects', models.JSONField(default=list, help_text='The labels that the models contradict, worst first.')),
                ('finished_at', models.DateTimeField(null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comparisons', to='review.project')),
                ('run', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='review.run')),
            ],
        ),
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=300)),
                ('renamed', models.BooleanField(default=False, help_text='A person chose the text, which no run may replace.')),
                ('grouped', models.BooleanField(default=False, help_text='A person chose the forms, by merging or splitting.')),
                ('status', models.CharField(choices=[('open', 'Open'), ('accepted', 'Accepted'), ('rejected', 'Rejected'), ('unsure', 'Unsure'), ('disputed', 'Disputed')], default='open', max_length=10)),
                ('origin', models.CharField(blank=True, choices=[('reviewer', 'Review'), ('ruling', 'Ruling'), ('import', 'Import'), ('model', 'Model')], max_length=10)),
                ('decided_at', models.DateTimeField(null=True)),
                ('drawn', models.FloatField(null=True)),
                ('sole_reviewer', models.CharField(blank=True, help_text='Set while one person alone has judged it.', max_length=150)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='terms', to='review.project')),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('author', models.CharField(blank=True, help_text='Outlives the account.', max_length=150)),
                ('verdict', models.CharField(blank=True, choices=[('accept', 'Accepted'), ('reject', 'Rejected'), ('unsure', 'Unsure'), ('clear', 'Reopened')], max_length=10)),
                ('origin', models.CharField(choices=[('reviewer', 'Review'), ('ruling', 'Ruling'), ('import', 'Import'), ('model', 'Model')], default='reviewer', max_length=10)),
                ('reason', models.CharField(blank=True, choices=[('general', 'General word'), ('fragment', 'Fragment'), ('name', 'Name'), ('other_field', "Another field's term"), ('noise', 'Noise')], max_length=12)),
                ('note', models.TextField(blank=True)),
                ('correction', models.JSONField(help_text="Its kind, and the term's text and forms before and after.", null=True)),
                ('batch', models.UUIDField(help_text='One step of one person, however many terms it touched.')),
                ('undoes', models.UUIDField(null=True)),
                ('drawn', models.FloatField(help_text='The probability of the random draw that offered it.', null=True)),
                ('time', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='review.project')),
                ('ranking', models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='review.ranking')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='review.term')),
            ],
        ),
        migrations.CreateModel(
            name='Acceptance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(help_text="The term's text when it was last synced.", max_length=300)),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='acceptances', to='review.concept')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='acceptances', to='review.term')),
            ],
        ),
        migrations.AddField(
            model_name='project',
            name='termbase',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='projects', to='review.termbase'),
        ),
        migrations.AddField(
            model_name='concept',
            name='termbase',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='concepts', to='review.termbase'),
        ),
        migrations.CreateModel(
            name='TermForm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('folded', models.TextField()),
                ('spelling', models.TextField()),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='review.project')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='forms', to='review.term')),
            ],
        ),
        migrations.CreateModel(
            name='TermImport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('as_terms', models.BooleanField(default=True, help_text='False for a list of non-terms.')),
                ('layout', models.JSONField(help_text='How to read the file, where the user has corrected the preview.', null=True)),
                ('batch', models.UUIDField(default=uuid.uuid4, help_text='Of its decisions.')),
                ('listed', models.JSONField(default=list, help_text="Its terms in the project's language.")),
                ('result', models.JSONField(null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(null=True)),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='review.job')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='term_imports', to='review.project')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='concept',
            name='term_import',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='concepts', to='review.termimport'),
        ),
        migrations.CreateModel(
            name='Trial',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('scores', models.JSONField(help_text='By contender, one for each label.')),
                ('comparison', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='trials', to='review.comparison')),
            ],
        ),
        migrations.CreateModel(
            name='ConceptTerm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=35)),
                ('text', models.CharField(max_length=300)),
                ('folded', models.TextField(help_text='For search and sorting.')),
                ('usage', models.CharField(choices=[('preferred', 'Preferred'), ('admitted', 'Admitted'), ('deprecated', 'Deprecated')], max_length=10)),
                ('kind', models.CharField(blank=True, choices=[('fullForm', 'Full form'), ('acronym', 'Acronym'), ('abbreviation', 'Abbreviation'), ('shortForm', 'Short form'), ('variant', 'Variant'), ('phrase', 'Phrase')], max_length=12)),
                ('part_of_speech', models.CharField(blank=True, choices=[('noun', 'Noun'), ('verb', 'Verb'), ('adjective', 'Adjective'), ('adverb', 'Adverb'), ('other', 'Other')], max_length=9)),
                ('gender', models.CharField(blank=True, choices=[('masculine', 'Masculine'), ('feminine', 'Feminine'), ('neuter', 'Neuter'), ('other', 'Other')], max_length=9)),
                ('context', models.TextField(blank=True)),
                ('context_source', models.TextField(blank=True)),
                ('note', models.TextField(blank=True)),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='terms', to='review.concept')),
            ],
            options={
                'indexes': [models.Index(fields=['folded'], name='review_conc_folded_d0434f_idx')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Viewer'), (2, 'Reviewer'), (3, 'Curator'), (4, 'Owner')], verbose_name='role')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='review.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('project', 'user'), name='one_role_in_a_project')],
            },
        ),
        migrations.AddConstraint(
            model_name='job',
            constraint=models.UniqueConstraint(condition=models.Q(('parent', None), ('started__isnull', False), ('state__in', ('waiting', 'running', 'delegated'))), fields=('project', 'kind'), name='one_job_of_a_kind_at_a_time'),
        ),
        migrations.AddConstraint(
            model_name='hand',
            constraint=models.UniqueConstraint(fields=('project', 'user'), name='one_hand_a_reviewer'),
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['project', 'digest'], name='review_docu_project_49ec77_idx'),
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['project', 'state'], name='review_docu_project_629e63_idx'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(fields=['project', 'status'], name='review_term_project_e8bc79_idx'),
        ),
        migrations.AddIndex(
            model_name='decision',
            index=models.Index(fields=['project', 'id'], name='review_deci_project_2abe94_idx'),
        ),
        migrations.AddConstraint(
            model_name='decision',
            constraint=models.UniqueConstraint(fields=('batch', 'term'), name='one_decision_a_term_in_a_batch'),
        ),
        migrations.AddConstraint(
            model_name='termform',
            constraint=models.UniqueConstraint(fields=('project', 'folded'), name='one_term_for_a_form'),
        ),
        migrations.AddConstraint(
            model_name='concept',
            constraint=models.UniqueConstraint(fields=('termbase', 'identifier'), name='one_concept_an_identifier'),
        ),
        migrations.AddConstraint(
            model_name='trial',
            constraint=models.UniqueConstraint(fields=('comparison', 'number'), name='one_result_for_a_trial'),
        ),
    ]
