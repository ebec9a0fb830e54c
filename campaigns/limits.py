"""The stated limits on what people type and upload. docs/hosting.md lists them."""

TITLE = 80
NAME = 40
NOTE = 2_000
BLANK = 200
REASON = 200
NOTES_A_CAMPAIGN = 1_000
GUESTS_A_CAMPAIGN = 24
CAMPAIGNS_AN_ACCOUNT = 2_500  # with those in its bin
ENTRIES_AN_ACCOUNT = 500_000
SIGN_UPS_AN_HOUR = 30
FAILED_SIGN_INS_AN_ADDRESS = 100  # names, within 15 minutes
ENTRIES_A_CAMPAIGN = 100_000  # on all its lines
ENTRY_BYTES = 1_000_000
JOURNAL_BYTES = 70_000_000  # as exported
FORM_BYTES = 1_000_000  # a request, apart from its file
PHOTO_UPLOAD_BYTES = 12_000_000
FILE_BYTES = 128_000_000  # the longest journal, with all its notes, its photos and its pack
FILES_A_ZIP = 5_000
PACK_BYTES = 4_000_000  # once unpacked
PACKS_AN_ACCOUNT = 50
PASTED_CHARACTERS = 100_000  # a save code, with the message round it
SAVE_CODE_CHARACTERS = 20_000
SAVE_CODE_BYTES = 200_000  # once unpacked
