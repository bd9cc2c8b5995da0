;;; Cells

(define-operator cells (everywhere) (const all-cells))

(define-operator cells (empty) (lambda (state) (- all-cells (occupied-in (state-layers state)))))

(define-operator cells (pieces (side side)) (lambda (state) (assq-ref (state-layers state) side)))

(define-operator cells (of-kind (kind kind))
  (if (eq? kind 'any-kind)
      (lambda (state) (occupied-in (state-layers state)))
      (lambda (state) (assoc-ref (state-layers state) kind))))

(define-operator cells (rows (from fixed) (to fixed))
  (const (places->set (filter (lambda (place) (<= from (row-number (car place)) to)) places))))

(define-operator cells (columns (from fixed) (to fixed))
  (const (places->set (filter (lambda (place) (<= from (+ (cadr place) 1) to)) places))))

;; The rows that lie across your way, counted from 1 at your end.
(define-operator cells (ranks (from fixed) (to fixed))
  (let ((forward (as-faced 1 0)))
    (define (rank place)
      (apply + (map (lambda (heading index size)
                      (case heading ((1) (+ index 1)) ((-1) (- size index)) (else 0)))
                    forward
                    place
                    (list height width))))
    (const (places->set (filter (lambda (place) (<= from (rank place) to)) places)))))

(define-operator cells (squares (names text)) (const (places->set (named-places names))))

(define-operator cells (marked (name text))
  (lambda (state) (or (assoc-ref (state-marks state) name) 0)))

(define-operator cells (and (one cells) (another cells))
  (lambda (state) (let ((set (one state))) (if (zero? set) 0 (logand set (another state))))))

(define-operator cells (or (one cells) (another cells))
  (lambda (state) (logior (one state) (another state))))

(define-operator cells (not (cells cells)) (lambda (state) (- all-cells (cells state))))

;; Where the path leads from any of the cells.
(define-operator cells (reach (cells cells) (path term))
  (let ((path (parameterize ((backward? #f)) (meaning 'path path))))
    (lambda (state) (let ((from (cells state))) (if (zero? from) 0 (path state from))))))

(define-operator cells (first (cells cells)) (lambda (state) (first-cell (cells state))))

;; Each of the cells for which the fact holds while it alone has the mark.
(define-operator cells (those (name text) (cells cells) (fact fact))
  (lambda (state)
    (apply logior
           (filter (lambda (cell) (fact (with-mark name cell state))) (each-cell (cells state))))))

;; The union of the cells after each way to make the move.
(define-operator cells (gather (cells cells) (move move))
  (lambda (state) (apply logior (map cells (results move state)))))

(define-operator cells (at-turn-start (cells cells))
  (lambda (state) (cells (with-layers (state-start state) state))))

(define-operator cells (if (fact fact) (one cells) (another cells))
  (lambda (state) (if (fact state) (one state) (another state))))

(define-operator cells (along (ways ways) (cells term))
  (let ((each (each-way ways 'cells cells)))
    (lambda (state) (apply logior (map (lambda (cells) (cells state)) each)))))

(define-operator cells (opponent (cells term)) (opposed 'cells cells))
