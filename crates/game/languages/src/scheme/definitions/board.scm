;;; The board

(define height (length initial-board))

(define width (length (car initial-board)))

;; A place is (row column), both counted from 0.
(define places
  (append-map (lambda (row) (map (lambda (column) (list row column)) (iota width))) (iota height)))

(define (cell? place)
  (and (< -1 (car place) height)
       (< -1 (cadr place) width)
       (not (eq? (list-ref (list-ref initial-board (car place)) (cadr place)) 'hole))))

;; A set of cells is an integer, with a bit for each place on the grid, row by row from the top.
(define (place-index place) (+ (* (car place) width) (cadr place)))

(define (places->set some)
  (apply logior (map (lambda (place) (ash 1 (place-index place))) (filter cell? some))))

(define all-cells (places->set places))

(define (first-cell set) (logand set (- set)))

;; Each cell of a set, as a set of its own.
(define (each-cell set)
  (if (zero? set) '() (cons (first-cell set) (each-cell (logand set (- set 1))))))

;; Every piece as (letter side kind), in the order of the kinds. A digit is a number.
(define all-pieces
  (delay
    (let ((kinds (stated 'piece-kind 'neutral-kind)))
      (append-map
       (lambda (kind)
         (filter-map (lambda (text side)
                       (and (not (string-null? text))
                            (list (or (string->number text) (string->symbol text))
                                  side
                                  (cadr kind))))
                     (cddr kind)
                     (if (eq? (car kind) 'piece-kind) '(x o) '(neither))))
       (if (null? kinds) '((piece-kind "piece" "x" "o")) kinds)))))

;; Each is (letter side), where a side is x, o or neither.
(define (declared-pieces) (map (lambda (piece) (take piece 2)) (force all-pieces)))

;; Within a turn, a board is its layers: a pair (key . set) for each side and for each kind.
(define (board->layers board)
  (let* ((pieces (force all-pieces))
         (keys (cons* 'x 'o 'neither (delete-duplicates (map caddr pieces))))
         (layers (map (lambda (key) (cons key 0)) keys)))
    (for-each (lambda (content index)
                (for-each (lambda (key)
                            (assoc-set! layers key (+ (assoc-ref layers key) (ash 1 index))))
                          (or (assv-ref pieces content) '())))
              (concatenate board)
              (iota (* height width)))
    layers))

(define (layers->board layers)
  (let ((contents (list->vector (map (lambda (old) (if (eq? old 'hole) old 'none))
                                     (concatenate initial-board)))))
    (for-each (lambda (piece)
                (for-each (lambda (cell)
                            (vector-set! contents (- (integer-length cell) 1) (car piece)))
                          (each-cell (logand (assq-ref layers (cadr piece))
                                             (assoc-ref layers (caddr piece))))))
              (force all-pieces))
    (unfold null?
            (lambda (rest) (take rest width))
            (lambda (rest) (drop rest width))
            (vector->list contents))))

;; The layers, with the cells set in those that have one of the keys, and in no others.
(define (filled keys set layers)
  (let ((kept (lognot set)))
    (map (lambda (layer)
           (cons (car layer)
                 (if (member (car layer) keys) (logior (cdr layer) set) (logand (cdr layer) kept))))
         layers)))

(define (occupied-in layers) (logior (cdar layers) (cdadr layers) (cdaddr layers)))

(define (row-number row)
  (if (equal? (setting 'notation "rows down") "rows down") (+ row 1) (- height row)))

;; The places with these names, such as "a1 b2".
(define (named-places names)
  (map named-place
       (string-tokenize (string-downcase names) (char-set-delete char-set:graphic #\x2c))))

(define (named-place name)
  (let* ((notation (setting 'notation "rows down"))
         (letters (if (equal? notation "rows up without i")
                      "abcdefghjklmnopqrstu"
                      "abcdefghijklmnopqrst"))
         (column (string-index letters (string-ref name 0))))
    (if column
        (list (list-index (lambda (row) (= (row-number row) (string->number (substring name 1))))
                          (iota height))
              column)
        (let ((dark (filter (lambda (place) (odd? (apply + height place))) places)))
          (list-ref (if (equal? notation "numbered up") (reverse dark) dark)
                    (- (string->number name) 1))))))

(define (lattice-links? down right)
  (and (not (= down right 0))
       (memv (* down right)
             (assoc-ref '(("squares" 0 1 -1) ("points" 0) ("hexagons" 0 -1)
                          ("hexagons leaning left" 0 1) ("lines"))
                        (setting 'lattice "squares")))))

(define (sign number) (max -1 (min 1 number)))

;; Each (from to) that a way joins. A way is (link down right), to the neighbour that lies that way,
;; or (leap down right).
(define (way-pairs way)
  (let ((link? (eq? (car way) 'link))
        (lines (append-map (lambda (line) (meaning 'links line))
                           (append (stated 'drawn-line) (stated 'curve)))))
    (append (if (or (not link?) (apply lattice-links? (cdr way)))
                (filter (lambda (pair) (every cell? pair))
                        (map (lambda (from) (list from (map + from (cdr way)))) places))
                '())
            (filter-map (lambda (link)
                          (and link?
                               (not (equal? (cadr link) (caddr link)))
                               (cond ((equal? (car link) (cdr way)) (cdr link))
                                     ((equal? (map - (car link)) (cdr way)) (reverse (cdr link)))
                                     (else #f))))
                        lines))))

;; A line links each cell along it to the next. A link is (heading from to).
(define-operator links (drawn-line (names text))
  (let* ((corners (named-places names))
         (line (append (append-map on-the-way corners (cdr corners)) (last-pair corners))))
    (map (lambda (from to) (list (map sign (map - to from)) from to))
         (drop-right line 1)
         (cdr line))))

;; A curve keeps its heading however it bends.
(define-operator links (curve (heading text) (names text))
  (let ((way (assoc heading '(("east" 0 1) ("south" 1 0) ("southeast" 1 1) ("southwest" 1 -1))))
        (cells (named-places names)))
    (map (lambda (from to) (list (cdr way) from to)) (drop-right cells 1) (cdr cells))))

;; The cells from one place straight toward another, without that one.
(define (on-the-way from to)
  (let* ((offset (map - to from))
         (lengths (delete-duplicates (remove zero? (map abs offset)))))
    (if (= (length lengths) 2)
        (list from)
        (filter cell?
                (map (lambda (steps)
                       (map (lambda (start far) (+ start (* steps (sign far)))) from offset))
                     (iota (apply max 0 lengths)))))))
